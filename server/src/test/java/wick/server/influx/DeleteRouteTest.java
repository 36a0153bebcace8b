package wick.server.influx;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wick.server.TestServer;
import wick.server.http.Json;

class DeleteRouteTest {
  private static final String LINES =
      """
      trade,symbol=A,venue=X id=1i 10
      trade,symbol=A,venue=Y id=2i 20
      trade,symbol=B,venue=X id=3i 30
      trade,symbol=B\\,\\ "C" id=4i 40
      quote,symbol=A id=5i 10
      """;
  private static final AtomicInteger BUCKETS = new AtomicInteger();
  private static TestServer server;

  private String bucket;

  @BeforeAll
  static void start(@TempDir Path store) {
    server = TestServer.start(store);
    server.post("/api/v2/write?bucket=marketdata", LINES);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void fillABucket() {
    bucket = server.bucket("b" + BUCKETS.incrementAndGet()).name();
    server.post("/api/v2/write?bucket=" + bucket, LINES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `` | ``
          _measurement="trade" | 5
          _measurement != trade | 1234
          symbol="A" | 34
          symbol!="A" | 125
          ("symbol" = 'A') and venue="X" | 2345
          venue!="X" | 1345
          symbol="B, \\"C\\"" | 1235
          symbol="A" AND symbol="B" | 12345
          symbol="never" | 12345
          Symbol="A" | 12345
          sym="A" | 12345
          id=1 | 12345
          """)
  void removesWhatThePredicateMatchesFromThatBucketAlone(String predicate, String left) {
    assertThat(delete("1970-01-01T00:00:00Z", predicate).statusCode()).isEqualTo(204);
    assertThat(ids(bucket)).isEqualTo(left);
    assertThat(ids("marketdata")).isEqualTo("12345");
  }

  @Test
  void whatItDoesNotUnderstandRemovesNothing() {
    String start = "1970-01-01T00:00:00Z";
    assertThat(delete(start, "_field=\"id\"").statusCode()).isEqualTo(501);
    for (String bad :
        List.of("symbol=A OR symbol=B", "symbol=A AND", "symbol=~/A/", "symbol=\"A", "a=b c=d")) {
      assertThat(delete(start, bad).statusCode()).as(bad).isEqualTo(400);
    }
    assertThat(delete("yesterday", "").statusCode()).isEqualTo(400);
    assertThat(ids(bucket)).isEqualTo("12345");
  }

  private HttpResponse<String> delete(String start, String predicate) {
    Map<String, String> body =
        Map.of("start", start, "stop", "9999-01-01T00:00:00Z", "predicate", predicate);
    return server.post("/api/v2/delete?bucket=" + bucket, Json.MAPPER.writeValueAsString(body));
  }

  private static String ids(String in) {
    return Stream.of("/trade", "/quote")
        .flatMap(table -> Stored.column(server, in + table, "id").stream())
        .map(Object::toString)
        .collect(joining());
  }
}
