package wick.server.influx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static wick.server.TestServer.OPERATOR;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wick.data.Times;
import wick.server.TestServer;

class WriteRoutesTest {
  private static final String WRITE = "/api/v2/write?org=test&bucket=marketdata";
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path store) {
    server = TestServer.start(store);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void oneBadLineStoresNothing() {
    assertRefused(
        server.post(WRITE, "bad v=1 1\nbad v= 2\n"),
        400,
        "unable to parse 'bad v= 2': missing field value");
    assertThat(server.wick().table("marketdata/bad").exists()).isFalse();
  }

  @Test
  void pointsThatDoNotFitAreCountedTogetherAndTheRestStored() {
    server.post(WRITE, "part v=1 1");
    assertRefused(
        server.post(WRITE, "part v=2 2\npart v=\"x\" 3"), 422, "field type conflict", "dropped=1");
    assertRefused(
        server.post(WRITE, "part v=t 4\npart v=5 5\npart n=18446744073709551615u 6"),
        422,
        "partial write: input field \"n\"",
        "dropped=2");
    assertThat(Stored.column(server, "marketdata/part", "v")).containsExactly(1.0, 2.0, 5.0);
  }

  @Test
  void aRetryIsStoredOnceButTiedTradesAreAllKept() {
    String trades = "tied,sym=A price=10,size=5i 1\ntied,sym=A price=11,size=2i 1\n";
    assertThat(server.post(WRITE, trades).statusCode()).isEqualTo(204);
    assertThat(server.post(WRITE, trades).statusCode()).isEqualTo(204);
    assertThat(Stored.column(server, "marketdata/tied", "price")).containsExactly(10.0, 11.0);
  }

  @Test
  void linesWithNoTimeShareOneThatIsCutToThePrecision() {
    server.post(WRITE + "&precision=s", "now,sym=A v=1\nnow,sym=B v=2");
    List<Object> times = Stored.column(server, "marketdata/now", "time");
    assertThat(times).hasSize(2).containsOnly(times.getFirst());
    assertThat((long) times.getFirst() % Times.SECOND).isZero();
  }

  @Test
  void aBodyWithNoPointsSucceeds() {
    assertThat(server.post(WRITE, "").statusCode()).isEqualTo(204);
    assertThat(server.post(WRITE, "# nothing\n\n").statusCode()).isEqualTo(204);
  }

  @Test
  void namesAndIdsAreTakenAndAnIdNeverGivesAwayAName() {
    String byId =
        "/api/v2/write?orgID=%s&bucket=%s"
            .formatted(server.accounts().organisation().id(), server.bucket("secret").id());
    assertThat(server.post(byId, "m v=1").statusCode()).isEqualTo(204);
    assertThat(Stored.count(server, "secret/m")).isEqualTo(1);

    HttpResponse<String> refused = server.send("POST", byId, server.writer("marketdata"), "m v=1");
    assertRefused(refused, 403, "insufficient permissions for write");
    assertThat(refused.body()).doesNotContain("secret");
    assertRefused(server.send("POST", WRITE, server.reader("marketdata"), "m v=1"), 403);
    assertRefused(server.post(WRITE + "x", ""), 404, "bucket \"marketdatax\" not found");
    assertRefused(server.post(WRITE + "&orgID=x", ""), 404, "organization name \"x\" not found");
    assertRefused(server.post(WRITE + "&precision=h", ""), 400, "invalid precision");
  }

  @Test
  void theFirstVersionsPathNamesABucketByDatabaseAndPolicy() {
    String token = server.writer("db/week");
    server.send("POST", "/write?db=db&rp=week&precision=s&u=any&p=" + token, null, "m v=1 2");
    server.post("/write?db=marketdata&rp=autogen&precision=n", "old v=1 2");

    assertThat(Stored.column(server, "db%2Fweek/m", "time")).containsExactly(2 * Times.SECOND);
    assertThat(Stored.column(server, "marketdata/old", "time")).containsExactly(2L);
    assertRefused(server.post("/write", "m v=1"), 400, "db is required");
  }

  @Test
  void aBodyMayBeChunkedGzipUpToALimitOnWhatItInflatesTo() throws IOException {
    assertThat(sendZipped("zipped v=1 1\n".getBytes(UTF_8)).statusCode()).isEqualTo(204);
    assertRefused(sendZipped(new byte[WriteRoutes.BODY_BYTES + 1]), 413, "over the limit");
    assertThat(Stored.count(server, "marketdata/zipped")).isEqualTo(1);
  }

  @Test
  void tooManyMeasurementsAskForSmallerRequests() {
    String many = IntStream.range(0, 1_001).mapToObj(i -> "m" + i + " v=1\n").collect(joining());
    assertRefused(server.post(WRITE, many), 413, "send fewer rows");
  }

  @Test
  void aNewRetentionPeriodRemovesOldRowsAndRefusesMore() throws InterruptedException {
    String write = "/api/v2/write?bucket=" + server.bucket("brief").id();
    server.post(write, "m v=1 1\nm v=2");

    server.send(
        "PATCH",
        "/api/v2/buckets/" + server.bucket("brief").id(),
        OPERATOR,
        "{\"retentionRules\": [{\"type\": \"expire\", \"everySeconds\": 3600}]}");

    assertRefused(server.post(write, "m v=3 3"), 422, "retention", "dropped=1");
    for (int tries = 0; tries < 600 && Stored.count(server, "brief/m") > 1; tries++) {
      Thread.sleep(50);
    }
    assertThat(Stored.column(server, "brief/m", "v")).containsExactly(2.0);
  }

  @Test
  void aPermissionThatNamesItsBucketIsForThatOneAlone() {
    String asked =
        """
        {"permissions": [{"action": "write", "resource": {"type": "buckets", "name": "%s"}}]}\
        """;
    String token =
        TestServer.json(server.post("/api/v2/authorizations", asked.formatted("default")))
            .get("token")
            .asString();

    assertThat(server.send("POST", "/api/v2/write?bucket=default", token, "").statusCode())
        .isEqualTo(204);
    assertRefused(server.send("POST", WRITE, token, ""), 403);
    assertRefused(server.post("/api/v2/authorizations", asked.formatted("none")), 404);
  }

  private static HttpResponse<String> sendZipped(byte[] body) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(body);
    }
    return TestServer.send(
        server
            .request(WRITE, OPERATOR)
            .header("Content-Encoding", "gzip")
            .POST(
                BodyPublishers.ofInputStream(
                    () -> new ByteArrayInputStream(zipped.toByteArray()))));
  }

  private static void assertRefused(HttpResponse<String> response, int status, String... parts) {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    for (String part : parts) {
      assertThat(TestServer.json(response).get("message").asString()).contains(part);
    }
  }
}
