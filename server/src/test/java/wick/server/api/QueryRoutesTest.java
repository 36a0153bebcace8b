package wick.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wick.Result;
import wick.server.TestServer;
import wick.server.http.Json;
import wick.write.Format;

class QueryRoutesTest {
  private static final String TICKS = "/api/ticks?table=marketdata/trades";
  private static final String BARS = "/api/bars?table=marketdata/trades";

  @TempDir static Path folder;
  private static TestServer server;

  @BeforeAll
  static void start() throws IOException {
    server = TestServer.start(folder.resolve("store"));
    String file =
        Files.writeString(
                folder.resolve("trades.csv"),
                """
                time,sym,price,size
                2024-05-14T09:30:00Z,A,10,1
                2024-05-14T09:30:30Z,A,12,3
                2024-05-14T09:31:00Z,A,11,2
                2024-05-14T09:30:10Z,"日,本",5,7
                """)
            .toString();
    server.wick().table("marketdata/trades").load(file);
    server.wick().table("private/secrets").load(file);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void barsComeAsCsvByDefault() {
    HttpResponse<String> reply = server.get(BARS + "&every=1m&sym=A&tz=Asia/Tokyo&label=end");
    assertThat(reply.headers().firstValue("Content-Type")).contains("text/csv; charset=utf-8");
    assertThat(reply.body())
        .isEqualTo(
            """
            time,sym,open,high,low,close,volume,vwap,count
            2024-05-14T18:31:00+09:00,A,10,12,10,12,4,11.5,2
            2024-05-14T18:32:00+09:00,A,11,11,11,11,2,11,1
            """);
  }

  @Test
  void ticksTakeRepeatedConditionsAndSwitches() {
    assertThat(server.get(TICKS + "&where=size%3E1&where=price%3C12&columns=price").body())
        .isEqualTo("price\n11\n5\n");
    assertThat(server.get(TICKS + "&last&columns=price").body()).isEqualTo("price\n11\n5\n");
    assertThat(server.get(TICKS + "&last=false&columns=price&order=time&limit=2").body())
        .isEqualTo("price\n10\n5\n");
  }

  @Test
  void jsonIsOneDocument() {
    assertThat(Json.MAPPER.readTree(server.get(TICKS + "&format=json").body()).valueStream())
        .extracting(row -> row.get("sym").asString())
        .containsExactly("A", "A", "A", "日,本");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "jsonl", "arrow", "parquet"})
  void eachFormatIsChosenByNameOrByAccept(String name) {
    Format format = Format.named(name);
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    try (Result result = server.wick().table("marketdata/trades").ticks().run()) {
      result.writeTo(expected, format);
    }
    String accept = "text/html, text/csv;q=0.1, " + format.mediaType() + ";q=0.5";
    for (var request :
        List.of(
            server
                .request(TICKS + "&format=" + name, TestServer.OPERATOR)
                .header("Accept", "text/csv"),
            server.request(TICKS, TestServer.OPERATOR).header("Accept", accept))) {
      HttpResponse<byte[]> reply = TestServer.send(request, BodyHandlers.ofByteArray());
      assertThat(reply.body()).isEqualTo(expected.toByteArray());
      assertThat(reply.headers().firstValue("Content-Type").orElseThrow())
          .startsWith(format.mediaType());
    }
  }

  @Test
  void notesStayTextInTheirHeader() {
    HttpResponse<String> reply = server.get(TICKS + "&sym=A,x%0D%0AEvil:%201");
    assertThat(reply.headers().firstValue("Evil")).isEmpty();
    String header = reply.headers().firstValue(QueryRoutes.NOTES_HEADER).orElseThrow();
    assertThat(header).doesNotContain(",");
    assertThat(URLDecoder.decode(header, UTF_8))
        .startsWith("No tick has the symbol")
        .contains("日,本");

    String many = IntStream.range(0, 2_000).mapToObj(n -> "S" + n).collect(joining(","));
    assertThat(
            server
                .get(TICKS + "&sym=A," + many)
                .headers()
                .firstValue(QueryRoutes.NOTES_HEADER)
                .orElseThrow())
        .hasSizeLessThan(2_100)
        .endsWith("left%20out.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /api/bars?table=marketdata/trades                       | 400 | every=1m
          /api/bars?table=marketdata/trades&evry=1m               | 400 | try every
          /api/ticks?table=marketdata/trades&every=1m             | 400 | no parameter
          /api/ticks?table=marketdata/trades&order=up             | 400 | one of sym, time
          /api/ticks?table=marketdata/trades&format=xml           | 400 | no output format
          /api/ticks?table=marketdata/trades&columns=nope         | 400 | no column
          /api/ticks?table=marketdata/trades&timeout=0            | 400 | timeout
          /api/ticks?table=marketdata/trades&timeout=1ns          | 422 | time limit of 1ns
          /api/ticks?table=marketdata/trades&as-of=99             | 422 | has no version 99
          /api/ticks?table=marketdata/trades&table=private/secrets| 400 | more than once
          /api/ticks                                              | 400 | table is required
          /api/ticks?table=marketdata/secrets                     | 404 | there is no table
          /api/ticks?table=marketdata/secrets&as-of=1             | 404 | there is no table
          """)
  void aWrongRequestIsExplainedWithNothingPrivate(String target, int status, String words) {
    HttpResponse<String> reply = server.send("GET", target, server.reader("marketdata"), null);
    assertThat(reply.statusCode()).isEqualTo(status);
    assertThat(reply.body())
        .contains(words)
        .doesNotContain("private", folder.toString(), "<store>");
  }

  @Test
  void anotherBucketsTableIsForbiddenWhetherOrNotItExists() {
    String token = server.reader("marketdata");
    HttpResponse<String> real = server.send("GET", "/api/ticks?table=private/secrets", token, null);
    assertThat(real.statusCode()).isEqualTo(403);
    assertThat(server.send("GET", "/api/ticks?table=private/none", token, null).body())
        .isEqualTo(real.body());
  }

  @Test
  void getTicksAndGetStatsTakeJson() {
    String keys =
        """
        {"dataType": "marketdata/trades", "startDate": "2024.05.14", "endDate": "2024-05-14",
         "idList": ["A"], "applyFilter": ["<", "price", 11.5]\
        """;
    assertThat(server.post("/api/getTicks", keys + "}").body())
        .isEqualTo(
            "sym,time,price,size\nA,2024-05-14T09:30:00Z,10,1\nA,2024-05-14T09:31:00Z,11,2\n");
    assertThat(
            server
                .post(
                    "/api/getStats?format=jsonl",
                    keys + ", \"analytics\": {\"n\": [\"sum\", \"size\"]}}")
                .body())
        .isEqualTo("{\"sym\":\"A\",\"time\":\"2024-05-14T00:00:00Z\",\"n\":3}\n");
    assertThat(
            server.send("POST", "/api/getTicks", server.reader("private"), keys + "}").statusCode())
        .isEqualTo(403);
  }
}
