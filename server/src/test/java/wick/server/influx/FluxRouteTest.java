package wick.server.influx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Text;
import wick.server.TestServer;
import wick.server.auth.Bucket;
import wick.server.http.Json;

class FluxRouteTest {
  private static final String TRADES =
      """
      from(bucket: "marketdata") |> range(start: 2024-03-04, stop: 2024-03-05)
        |> filter(fn: (r) => r._measurement == "trade" and r._field == "price")
      """;
  private static final String SECONDS = TRADES + " |> aggregateWindow(every: 1s, fn: count)";

  @TempDir static Path dir;
  private static TestServer server;
  private static Bucket vault;

  @BeforeAll
  static void start() {
    server = TestServer.start(dir);
    server.clock().set(Instant.parse("2024-03-05T00:00:00Z"));
    vault = server.bucket("vault");
    server.bucket("copies");
    String lines =
        """
        trade,symbol=AAA,venue=X price=101.5,size=3i 1709562660
        trade,symbol=BBB,venue=Y price=7 1709562690
        quote,symbol=CCC bid=1 1709562690
        old,symbol=DDD bid=1 1009562690
        """;
    assertThat(server.post("/write?db=marketdata&precision=s", lines).statusCode()).isEqualTo(204);
    assertThat(server.post("/write?db=vault", "ledger,sym=HUSH x=1").statusCode()).isEqualTo(204);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static HttpRequest.Builder request(String script, String token) {
    return server
        .request("/api/v2/query?org=test", token)
        .header("Content-Type", "application/vnd.flux")
        .POST(BodyPublishers.ofString(script));
  }

  private static HttpResponse<String> ask(String script, String token) {
    return TestServer.send(request(script, token));
  }

  private static HttpResponse<String> ask(String script) {
    return ask(script, TestServer.OPERATOR);
  }

  private static List<String> column(String name, HttpResponse<String> response) {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    List<List<String>> rows =
        response
            .body()
            .lines()
            .filter(line -> !line.isEmpty())
            .map(line -> List.of(line.split(",", -1)))
            .toList();
    return rows.stream().skip(1).map(row -> row.get(rows.getFirst().indexOf(name))).toList();
  }

  @Test
  void answersInTheDialectThatIsAsked() {
    Map<String, Object> dialect =
        Map.of("annotations", List.of("datatype", "group", "default"), "delimiter", ";");
    HttpResponse<String> response =
        server.post(
            "/api/v2/query",
            Json.MAPPER.writeValueAsString(Map.of("query", TRADES, "dialect", dialect)));

    assertThat(response.headers().firstValue("Content-Type")).contains("text/csv; charset=utf-8");
    assertThat(response.body())
        .isEqualTo(
            """
            #datatype;string;long;dateTime:RFC3339;dateTime:RFC3339;dateTime:RFC3339;double;string;string;string;string
            #group;false;false;true;true;false;false;true;true;true;true
            #default;_result;;;;;;;;;
            ;result;table;_start;_stop;_time;_value;_field;_measurement;symbol;venue
            ;;0;2024-03-04T00:00:00Z;2024-03-05T00:00:00Z;2024-03-04T14:31:00Z;101.5;price;trade;AAA;X
            ;;1;2024-03-04T00:00:00Z;2024-03-05T00:00:00Z;2024-03-04T14:31:30Z;7;price;trade;BBB;Y

            """
                .replace("\n", "\r\n"));
  }

  @Test
  void takesNowAndPythonsParameters() {
    String body =
        """
        {"query": "from(bucket: b) |> range(start: back) |> filter(fn: (r) => r._value > least)",
         "now": "2024-03-04T15:32:00+01:00",
         "extern": {"type": "File", "body": [
          {"type": "OptionStatement", "assignment": {"id": {"name": "b"},
           "init": {"type": "StringLiteral", "value": "marketdata"}}},
          {"type": "OptionStatement", "assignment": {"id": {"name": "least"},
           "init": {"type": "IntegerLiteral", "value": "5"}}},
          {"type": "OptionStatement", "assignment": {"id": {"name": "back"},
           "init": {"type": "UnaryExpression", "operator": "-", "argument":
            {"type": "DurationLiteral", "values": [{"magnitude": 45000000, "unit": "us"}]}}}}]}}
        """;
    assertThat(column("_value", server.post("/api/v2/query", body))).containsExactly("7");
    assertThat(server.post("/api/v2/query", body.replace("Integer", "Call")).statusCode())
        .isEqualTo(400);
  }

  @Test
  void compressesForAClientThatTakesGzip() throws IOException {
    String script = SECONDS + " |> limit(n: 2000)";
    HttpResponse<InputStream> response =
        TestServer.send(
            request(script, TestServer.OPERATOR).header("Accept-Encoding", "br, gzip;q=0.5"),
            BodyHandlers.ofInputStream());

    assertThat(response.headers().firstValue("Content-Encoding")).contains("gzip");
    try (InputStream in = new GZIPInputStream(response.body())) {
      assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo(ask(script).body());
    }
  }

  @Test
  void anEarlyFailureHasItsOwnStatus() {
    assertThat(ask("from(bucket: \"marketdata\") |> rang(start: 0)").statusCode()).isEqualTo(400);
    assertThat(ask("from(bucket: \"marketdata\")").body()).contains("invalid", "unbounded read");
    assertThat(ask("from(bucket: \"none\") |> range(start: 0)").statusCode()).isEqualTo(404);
    assertThat(server.post("/api/v2/query", "{}").statusCode()).isEqualTo(400);
    HttpResponse<String> conflict = ask(TRADES + " |> toString() |> to(bucket: \"marketdata\")");
    assertThat(conflict.statusCode()).isEqualTo(422);
    assertThat(conflict.body()).contains("field type conflict");
  }

  @Test
  void aLateFailureEndsTheTextAndWritesNothing() {
    HttpResponse<String> response =
        ask(
            SECONDS
                + " |> limit(n: 2000) |> to(bucket: \"copies\")\n"
                + TRADES
                + " |> map(fn: (r) => ({r with _value: r._value + 1}))");

    assertThat(response.statusCode()).isEqualTo(200);
    assertThat(response.body()).contains("\r\n\r\n,error,reference\r\n,\"line 6");
    assertThat(server.wick().table("copies/trade").exists()).isFalse();
  }

  @Test
  void threeSecondsBefore1970IsRefusedForItsWindowsAndTheServerGoesOn() {
    String since =
        "from(bucket: \"marketdata\") |> range(start: -3) |> filter(fn: (r) => r._field == \"price\")";
    HttpResponse<String> response =
        ask(since + " |> aggregateWindow(every: 1m, fn: last) |> limit(n: 3)");

    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(response.body()).contains("windows");
    assertThat(
            column(
                "_value",
                ask(since + " |> aggregateWindow(every: 1m, fn: last, createEmpty: false)")))
        .containsExactly("101.5", "7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "from(bucket: \"NAME\") |> range(start: 0)",
        "from(bucketID: \"ID\") |> range(start: 0)",
        "schema.measurements(bucket: \"NAME\")",
        "schema.tagValues(bucket: \"NAME\", tag: \"sym\")",
        "buckets() |> map(fn: (r) => (from(bucket: \"NAME\") |> range(start: 0) |> findRecord(fn: (key) => true, idx: 0)))",
        "from(bucket: \"marketdata\") |> range(start: 0) |> to(bucket: \"NAME\")",
        "from(bucket: \"marketdata\") |> range(start: 0) |> to(bucketID: \"ID\")"
      })
  void anotherBucketIsAsIfItWereNotThere(String script) {
    String token = server.reader("marketdata");
    String whole = "import \"influxdata/influxdb/schema\"\n" + script;
    HttpResponse<String> hidden =
        ask(whole.replace("NAME", "vault").replace("\"ID", "\"" + vault.id()), token);
    HttpResponse<String> missing = ask(whole, token);

    assertThat(hidden.statusCode()).as(hidden.body()).isEqualTo(404);
    assertThat(hidden.body().replace("vault", "NAME").replace(vault.id(), "ID"))
        .isEqualTo(missing.body());
    assertThat(server.wick().table("vault/trade").exists()).isFalse();
  }

  @Test
  void readingAndWritingAreSeparateRights() {
    assertThat(
            ask(TRADES + "|> to(bucket: \"marketdata\")", server.reader("marketdata")).statusCode())
        .isEqualTo(403);
    assertThat(ask(TRADES, server.writer("marketdata")).statusCode()).isEqualTo(404);
  }

  @Test
  void aScriptReachesNoOtherServer() {
    String script =
        "from(bucket: \"marketdata\", host: \"" + server.url() + "\") |> range(start: 0)";
    assertThat(ask(script).body()).contains("invalid", "another server");
  }

  @Test
  void grafanasConnectionTestListsTheBucketsThatItsTokenReads() {
    HttpResponse<String> response = ask("buckets()", server.reader("marketdata"));

    assertThat(response.body().lines())
        .containsExactly(
            ",result,table,name,id,organizationID,retentionPolicy,retentionPeriod",
            Text.format(
                ",_result,0,marketdata,%s,%s,,0",
                server.bucket("marketdata").id(), server.accounts().organisation().id()),
            "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          schema.measurements(bucket: b); quote trade
          v1.measurements(bucket: b, start: 0); old quote trade
          schema.tagKeys(bucket: b); _start _stop _field _measurement symbol venue
          schema.fieldKeys(bucket: b, predicate: (r) => r.symbol == "CCC"); bid
          v1.tagValues(bucket: b, tag: "symbol", predicate: (r) => true, start: -1d); AAA BBB CCC
          schema.tagValues(bucket: b, tag: "symbol", predicate: (r) => r.venue == "Y"); BBB
          schema.measurementTagKeys(bucket: b, measurement: "quote"); _start _stop _field _measurement symbol
          schema.measurementFieldKeys(bucket: b, measurement: "trade"); price size
          v1.measurementTagValues(bucket: b, measurement: "trade", tag: "venue"); X Y
          from(bucket: b) |> range(start: -1d) |> filter(fn: (r) => r.symbol == "CCC") |> keys() |> keep(columns: ["_value"]) |> distinct(); _start _stop _field _measurement symbol
          from(bucket: b) |> range(start: -1d) |> filter(fn: (r) => r.symbol == "AAA") |> schema.fieldsAsCols() |> map(fn: (r) => ({_value: r.price * float(v: r.size)})); 304.5
          from(bucket: b) |> range(start: 2024-03-04T14:31:00Z, stop: 2024-03-04T14:31:45.5Z) |> filter(fn: (r) => r["_field"] == "price") |> aggregateWindow(every: 1m0s, fn: mean, createEmpty: false) |> yield(name: "mean"); 101.5 7
          """)
  void answersGrafanasQueries(String query, String values) {
    String start =
        """
        import "influxdata/influxdb/schema"
        import "influxdata/influxdb/v1"
        b = "marketdata"
        """;
    assertThat(column("_value", ask(start + query))).containsExactly(values.split(" ", -1));
  }
}
