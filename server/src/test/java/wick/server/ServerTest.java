package wick.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import wick.store.AsOf;

@Timeout(60)
class ServerTest {
  private static final String WRITE = "/write?db=" + TestServer.BUCKET;
  private static final String TABLE = TestServer.BUCKET + "/trades";

  @TempDir Path store;

  @Test
  void aSecondServerOnAStoreIsRefusedAndLeavesTheFirstAlone() {
    try (TestServer first = TestServer.start(store)) {
      assertThatThrownBy(() -> TestServer.start(store)).hasMessageContaining("another server");

      assertThat(first.post(WRITE, "trades,sym=A price=1").statusCode()).isEqualTo(204);
    }
    TestServer.start(store).close();
  }

  @Test
  void theMetricsCountRequestsByRouteAndRows() {
    try (TestServer server = TestServer.start(store)) {
      server.post(WRITE, "trades,sym=A price=1\ntrades,sym=B price=2");
      server.send("POST", WRITE, "wrong", "");
      server.get("/made-up");

      assertThat(server.get("/metrics").body())
          .contains(
              "wick_http_requests_total{method=\"POST\",route=\"/write\",status=\"204\"} 1.0",
              "wick_http_requests_total{method=\"POST\",route=\"/write\",status=\"401\"} 1.0",
              "wick_http_request_seconds_count{method=\"POST\",route=\"/write\"} 2",
              "wick_rows_written_total 2.0")
          .doesNotContain("made-up");
    }
  }

  @Test
  void aBucketsRetentionReachesItsTables() {
    try (TestServer server = TestServer.start(store)) {
      String old = "trades,sym=A price=1 1715680800000000000";
      server.post(WRITE, old + "\ntrades,sym=A price=2");
      String id = server.bucket(TestServer.BUCKET).id();

      server.accounts().buckets().update(id, null, null, Duration.ofHours(1));

      assertThat(server.post(WRITE, old).statusCode()).isEqualTo(422);
      server.live().enforceRetention();
      assertThat(server.wick().table(TABLE).describe(AsOf.LATEST).rows()).isOne();
    }
  }

  @Test
  void stoppingTellsSubscribersWhy() throws IOException {
    try (TestServer server = TestServer.start(store)) {
      server.post(WRITE, "trades,sym=A price=1");
      var request = server.request("/api/live?table=" + TABLE, TestServer.OPERATOR);
      try (InputStream events = TestServer.send(request, BodyHandlers.ofInputStream()).body()) {
        server.server().close();

        assertThat(events.readAllBytes()).asString().contains("stopping");
      }
    }
  }
}
