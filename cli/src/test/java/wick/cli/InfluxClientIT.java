package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.influxdb.client.InfluxDBClient;
import com.influxdb.client.InfluxDBClientFactory;
import com.influxdb.client.WriteApi;
import com.influxdb.client.domain.Authorization;
import com.influxdb.client.domain.Bucket;
import com.influxdb.client.domain.OnboardingResponse;
import com.influxdb.client.domain.Permission;
import com.influxdb.client.domain.PermissionResource;
import com.influxdb.client.domain.WritePrecision;
import com.influxdb.client.write.Point;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// A feed that was written for InfluxDB, pointed at a real `wick serve`.
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class InfluxClientIT extends WithFolder {
  private static final Instant OPEN = Instant.parse("2024-03-04T14:30:00Z");
  private static final String BARS = "bars --table marketdata/tradedata --every 1m --store";

  @Test
  void theOfficialClientsTradesGiveBarsWithNoMoreFlagsWhileServedAndAfterAKill() throws Exception {
    Path store = dir.resolve("store");
    Process server =
        new ProcessBuilder("../bin/wick", "serve", "--port", "0", "--store", store.toString())
            .redirectError(dir.resolve("log").toFile())
            .start();
    List<String> expected =
        List.of(
            "2024-03-04T14:30:00Z,AAPL,10,13,9,9,8,11.75,4",
            "2024-03-04T14:31:00Z,AAPL,11.5,11.5,11.5,11.5,3,11.5,1",
            "2024-03-04T14:30:00Z,BRK B,400,400,400,400,1,400,1");
    try {
      feed(server.inputReader().readLine().replace("Listening on ", ""));
      assertThat(Run.wick(BARS, store).rows()).isEqualTo(expected);
    } finally {
      server.descendants().forEach(ProcessHandle::destroyForcibly);
      server.destroyForcibly().waitFor();
    }
    assertThat(Run.wick(BARS, store).rows()).isEqualTo(expected);
  }

  private static void feed(String url) {
    OnboardingResponse setup =
        InfluxDBClientFactory.onBoarding(url, "ann", "a password", "test", "first");
    try (InfluxDBClient admin = connect(url, setup.getAuth())) {
      Bucket bucket = admin.getBucketsApi().createBucket("marketdata", setup.getOrg());
      Permission write =
          new Permission()
              .action(Permission.ActionEnum.WRITE)
              .resource(new PermissionResource().type("buckets").id(bucket.getId()));
      Authorization token =
          admin.getAuthorizationsApi().createAuthorization(setup.getOrg(), List.of(write));
      List<Point> tied = List.of(trade("AAPL", 0, 10, 1), trade("AAPL", 0, 13, 3));
      try (InfluxDBClient feed = connect(url, token);
          WriteApi batching = feed.makeWriteApi()) {
        feed.getWriteApiBlocking().writePoints(tied);
        feed.getWriteApiBlocking().writePoints(tied); // a retry
        feed.getWriteApiBlocking().writePoint(trade("TEST", 5, 1, 1));
        admin
            .getDeleteApi()
            .delete(
                OPEN.atOffset(ZoneOffset.UTC),
                OPEN.plusSeconds(5).atOffset(ZoneOffset.UTC),
                "symbol=\"TEST\"",
                bucket,
                setup.getOrg());
        batching.writePoint(trade("AAPL", 60, 11.5, 3));
        batching.writePoint(trade("BRK B", 7, 400, 1));
        batching.writePoint(trade("AAPL", 59, 9, 1));
        batching.writePoint(trade("AAPL", 30, 12, 3));
      }
    }
  }

  private static InfluxDBClient connect(String url, Authorization token) {
    return InfluxDBClientFactory.create(url, token.getToken().toCharArray(), "test", "marketdata");
  }

  private static Point trade(String symbol, int second, double last, long size) {
    return Point.measurement("tradedata")
        .addTag("topic", "equities/" + symbol)
        .addTag("symbol", symbol)
        .addField("Last", last)
        .addField("Size", size)
        .time(OPEN.plusSeconds(second), WritePrecision.MS);
  }
}
