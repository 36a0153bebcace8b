package wick.server.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.type.TypeReference;
import wick.Ticks;
import wick.data.Resources;
import wick.data.UsageException;
import wick.data.WickException;
import wick.live.BusyException;
import wick.options.NamedValues;
import wick.options.TableOptions;
import wick.server.TestServer;
import wick.server.auth.Caller;
import wick.server.auth.Denial;
import wick.server.http.Json;
import wick.server.pipeline.PipelineTable;
import wick.server.pipeline.Pipelines;
import wick.store.TableName;
import wick.write.Format;

class GatewayTest {
  private static final String PIPELINE =
      """
      pipeline:
        name: %s
        type: realtime
        expose-to-gw: %s
        taxonomy: {region: eu, data-source: %s}
        processes:
          tp: {pub-mode: direct}
          rdb: {timeout: 7}
          hdb: {timeout: 7}
      """;
  private static final String TABLE =
      """
      table:
        name: Deals
        id-col: ric
        time-col: ts
        taxonomy:
          - {region: eu, data-source: open}
          - {region: eu, data-source: shut}
        columns:
          - {name: ts, data-type: timestamp}
          - {name: ric, data-type: symbol}
          - {name: price, data-type: float}
          - {name: volume, data-type: long}
      """;
  private static final String DEALS =
      """
      time,sym,price,size,side
      2024-05-13T23:00:00Z,A,9,1,buy
      2024-05-14T09:00:00Z,B,20,2,buy
      2024-05-14T09:00:30Z,A,10,1,sell
      2024-05-14T09:00:45Z,A,14,3,buy
      2024-05-14T09:03:00Z,A,,4,
      2024-05-14T16:00:00Z,B,21,,sell
      2024-05-15T09:00:00Z,A,11,5,buy
      """;

  @TempDir static Path folder;
  private static TestServer server;
  private static Pipelines pipelines;
  private static Gateway gateway;

  @BeforeAll
  static void start() throws IOException {
    Path config = folder.resolve("config");
    Files.createDirectories(config.resolve("pipelines"));
    Files.createDirectories(config.resolve("tables"));
    Files.writeString(config.resolve("pipelines/a.yaml"), PIPELINE.formatted("Open", true, "open"));
    Files.writeString(
        config.resolve("pipelines/b.yaml"), PIPELINE.formatted("Shut", false, "shut"));
    Files.writeString(config.resolve("tables/deals.yaml"), TABLE);
    pipelines = Pipelines.read(config, _ -> {});
    server = TestServer.start(folder.resolve("store"));
    gateway = new Gateway(server.wick(), pipelines, Turns.ofMachine());

    load("t", DEALS);
    load(
        "quotes",
        "time,sym,bid,ask,bid_size\n2024-05-14T09:00:00Z,A,1.1,1.3,5\n2024-05-14T09:00:01Z,A,1.2,1.3,7\n");
    load(
        "venues", "time,sym,venue,price\n2024-05-14T09:00:00Z,A,X,1\n2024-05-14T09:00:01Z,A,Y,2\n");
    server
        .wick()
        .table("venues")
        .set(TableOptions.settings(new NamedValues(Map.of("by", List.of("venue")))));
    load("names", "sym,name\nA,Acme\nB,Bolt\n");

    for (PipelineTable table : pipelines.tables()) {
      server.live().declare(table.name(), table.schema().stored(), "ts", "ric", false);
      server
          .wick()
          .table(table.name())
          .append(
              new Ticks("price", "volume").add(Instant.parse("2024-05-14T10:00:00Z"), "A", 1.5, 2));
    }
  }

  private static void load(String table, String csv) throws IOException {
    server
        .wick()
        .table(table)
        .load(Files.writeString(folder.resolve(table + ".csv"), csv).toString());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static Asker asker(String token) {
    return new Asker(server.accounts().authenticate(token), null, () -> false);
  }

  /// The usual keys, overridden by some JSON that has single quotes.
  private static Map<String, Object> keys(String more) {
    Map<String, Object> keys = new HashMap<>();
    keys.putAll(
        Map.of(
            "dataType",
            "t",
            "startDate",
            LocalDate.of(2024, 5, 14),
            "endDate",
            "2024.05.14",
            "idList",
            ""));
    keys.putAll(
        Json.MAPPER.readValue(
            "{" + more.replace('\'', '"') + "}", new TypeReference<Map<String, Object>>() {}));
    return keys;
  }

  /// The result's lines with a space between them, and the least of each time.
  private static String ask(String more) {
    Asker asker = asker(TestServer.OPERATOR);
    try (Served served =
        more.contains("analytics")
            ? gateway.getStats(keys(more), asker)
            : gateway.getTicks(keys(more), asker)) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      served.writeTo(out, Format.CSV);
      return out.toString(UTF_8)
          .strip()
          .replace('\n', ' ')
          .replace("2024-05-", "")
          .replace("14T", "")
          .replace("Z", "");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'idList': 'B' | sym,time,price,size,side B,09:00:00,20,2,buy B,16:00:00,21,,sell
          'idList': ['none'] | sym,time,price,size,side
          'columns': 'price', 'limit': 2 | sym,time,price B,09:00:00,20 A,09:00:30,10
          'columns': 'sym', 'startTime': '09:00:30', 'endTime': '09:00:45' | sym,time A,09:00:30 A,09:00:45
          'columns': 'sym', 'endDate': '2024-05-15', 'startTime': '09:00', 'endTime': '09:00' | sym,time B,09:00:00 A,15T09:00:00
          'columns': 'sym', 'endDate': '2024-05-15', 'startTime': '10:00', 'endTime': '09:00', 'temporality': 'continuous' | sym,time B,16:00:00 A,15T09:00:00
          'columns': 'sym', 'timezone': 'Japan', 'limit': 1 | sym,time A,08:00:00+09:00
          'columns': 'sym', 'inputTimeZone': 'Japan', 'limit': 1 | sym,time A,13T23:00:00
          'columns': 'sym', 'outputTimeZone': 'Japan', 'limit': 1 | sym,time B,18:00:00+09:00
          'columns': 'sym', 'inputTimeZone': 'Japan', 'applyFilter': ['=', 'time', '2024.05.14D18:03:00'] | sym,time A,09:03:00
          'columns': 'sym', 'applyFilter': [['within', 'price', [10, 20]], ['in', 'side', ['buy', 'x']]] | sym,time B,09:00:00 A,09:00:45
          'columns': 'sym', 'applyFilter': [], 'sortCols': ['sym', 'time'], 'limit': 1 | sym,time A,09:00:30
          'columns': ['size', 'side'], 'sortCols': ['side', 'size'], 'limit': 4 | sym,time,size,side A,09:03:00,4, B,09:00:00,2,buy A,09:00:45,3,buy B,16:00:00,,sell
          'columns': 'sym', 'idCol': 'side', 'idList': 'sell' | side,time,sym sell,09:00:30,A sell,16:00:00,B
          'startTime': '09:03', 'fill': 'zero' | sym,time,price,size,side A,09:03:00,0,4, B,16:00:00,21,0,sell
          'applyFilter': ['<>', 'time', '2024-05-14T09:00:30'], 'fill': 'forward' | sym,time,price,size,side B,09:00:00,20,2,buy A,09:00:45,14,3,buy A,09:03:00,14,4,buy B,16:00:00,21,2,sell
          'dataType': 'names', 'startDate': null, 'endDate': null, 'idList': 'B' | sym,name B,Bolt
          'dataType': 'Deals', 'dataSource': 'open' | ric,ts,price,volume A,10:00:00,1.5,2
          'dataType': 'Deals', 'columns': 'ts', 'sortCols': 'ric' | ric,ts A,10:00:00
          """)
  void getTicksHeedsEachKey(String keys, String expected) {
    assertThat(ask(keys)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'analytics': ['VWAP', 'sumVolume', 'tradeCount', 'turnover'] | sym,time,VWAP,sumVolume,tradeCount,turnover A,00:00:00,13,8,2,52 B,00:00:00,20,2,2,40
          'analytics': ['medPrice', 'TWAP', 'return'], 'idList': 'A' | sym,time,medPrice,TWAP,return A,00:00:00,12,10,0.4
          'analytics': ['avg', 'price'], 'idList': 'none' | sym,time,avgPrice
          'analytics': {'w': ['wavg', 'size', 'price'], 'at': ['max', 'time'], 's': ['last', 'side']}, 'idList': 'A' | sym,time,w,at,s A,00:00:00,13,09:03:00,buy
          'analytics': 'maxPrice', 'byCol': 'side', 'sortCols': 'maxPrice', 'limit': 3 | sym,time,side,maxPrice A,00:00:00,, A,00:00:00,sell,10 A,00:00:00,buy,14
          'analytics': 'sumVolume', 'idCol': 'side', 'idList': 'buy' | side,time,sumVolume buy,00:00:00,5
          'analytics': 'firstPrice', 'granularityUnit': 'second', 'granularity': 20, 'endTime': '09:01', 'sortCols': 'time' | sym,time,firstPrice B,09:00:00,20 A,09:00:20,10 A,09:00:40,14
          'analytics': ['lastPrice', 'sumVolume'], 'granularityUnit': 'minute', 'idList': 'A', 'fill': 'forward' | sym,time,lastPrice,sumVolume A,09:00:00,14,4 A,09:01:00,14,0 A,09:02:00,14,0 A,09:03:00,14,4
          'analytics': ['minPrice', 'maxPrice'], 'columns': 'minPrice', 'granularityUnit': 'minute', 'granularity': 2, 'idList': 'A', 'fill': 'zero' | sym,time,minPrice A,09:00:00,10 A,09:02:00,0
          'analytics': ['avgSpread', 'lastMidPrice', 'sumBidSize', 'quoteCount'], 'dataType': 'quotes' | sym,time,avgSpread,lastMidPrice,sumBidSize,quoteCount A,00:00:00,0.15,1.25,12,2
          'analytics': 'maxPrice', 'dataType': 'venues' | sym,time,venue,maxPrice A,00:00:00,X,1 A,00:00:00,Y,2
          'analytics': 'sumVolume', 'dataType': 'Deals', 'region': 'eu' | ric,ts,sumVolume A,00:00:00,2
          """)
  void getStatsHeedsEachKey(String keys, String expected) {
    assertThat(ask(keys)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'idlist': 'A'                                   | try idList
          'byCol': 'side'                                 | no key "byCol"
          'pivot': 'sym'                                  | pivot is not supported
          'idList': null                                  | idList is required
          'endDate': null                                 | endDate is required
          'startDate': '14/05/2024'                       | is not a date
          'startDate': '2024.05.15'                       | later than the end
          'limit': [1, 2]                                 | given 2 times
          'idList': {'a': 1}                              | where one value belongs
          'applyFilter': ['like', 'side', 'b*']           | no operator "like"
          'applyFilter': ['within', 'price', 1]           | give it 2
          'applyFilter': 'price>1'                        | not three items
          'columns': 'price', 'sortCols': 'size'          | leaves out
          'analytics': []                                 | analytics is required
          'analytics': 'vwap'                             | try VWAP
          'analytics': [['dev', 'price']]                 | cannot work out
          'analytics': ['sum', 'side']                    | needs numbers
          'analytics': ['VWAP', 'VWAP']                   | cannot be called "VWAP"
          'analytics': {'time': 'VWAP'}                   | cannot be called "time"
          'analytics': 'tradeCount', 'dataType': 'quotes' | no column "price"
          'analytics': 'VWAP', 'granularityUnit': 'tick'  | not supported
          'analytics': 'VWAP', 'granularity': 5           | no granularityUnit
          'dataType': 'Deals', 'dataSource': 'shut'       | no pipeline with that taxonomy
          'dataSource': 'open'                            | no pipeline with that taxonomy
          """)
  void whatCannotBeHeededIsRefused(String keys, String words) {
    assertThatThrownBy(() -> ask(keys))
        .isInstanceOf(WickException.class)
        .hasMessageContaining(words);
  }

  @Test
  void aPipelineThatIsNotExposedCannotBeReachedByItsTablesName() {
    TableName shut =
        pipelines.tables().stream()
            .filter(table -> !table.pipeline().exposed())
            .findAny()
            .orElseThrow()
            .name();
    assertThatThrownBy(() -> ask("'dataType': '" + shut + "'")).hasMessageContaining("not exposed");
  }

  @Test
  void aTokenReachesNoPipelineOfAnotherBucket() {
    Asker stranger = asker(server.reader("elsewhere"));
    for (String keys : List.of("'dataType': 'Deals'", "'dataType': 'Deals', 'region': 'eu'", "")) {
      assertThatThrownBy(() -> gateway.getTicks(keys(keys), stranger)).isInstanceOf(Denial.class);
    }
  }

  @Test
  void aQueryPastTheLimitIsRefusedUntilAnotherEndsOrFails() {
    Gateway narrow =
        new Gateway(server.wick(), pipelines, new Turns(1, Resources.ofMachine(), Duration.ZERO));
    Asker asker = asker(TestServer.OPERATOR);
    try (Served _ = narrow.getTicks(keys(""), asker)) {
      assertThatThrownBy(() -> narrow.getTicks(keys(""), asker)).isInstanceOf(BusyException.class);
    }
    assertThatThrownBy(() -> narrow.getStats(keys("'analytics': ['sum', 'side']"), asker))
        .isInstanceOf(UsageException.class);
    narrow.getTicks(keys(""), asker).close();
  }

  @Test
  void aQueryStopsWhenItsCallerLeaves() {
    Asker gone = new Asker(server.accounts().authenticate(TestServer.OPERATOR), null, () -> true);
    String hugeResult =
        "'analytics': 'VWAP', 'granularityUnit': 'millisecond', 'fill': 'zero', 'endDate': '2024.05.15'";
    assertThatThrownBy(
            () -> {
              try (Served served = gateway.getStats(keys(hugeResult), gone)) {
                served.writeTo(OutputStream.nullOutputStream(), Format.CSV);
              }
            })
        .hasMessageContaining("has left");
  }

  @Test
  void aTimeoutMayLowerAPipelinesLimitButNotRaiseIt() {
    TableName piped = pipelines.tables().getFirst().name();
    Caller caller = server.accounts().authenticate(TestServer.OPERATOR);
    for (int seconds : new int[] {3, 60}) {
      try (Turns.Turn turn =
          gateway.turn(piped, new Asker(caller, Duration.ofSeconds(seconds), () -> false))) {
        assertThat(turn.limit()).hasSeconds(Math.min(seconds, 7));
      }
    }
  }

  @Test
  void symbolsMayBeTypedAsInQ() {
    assertThat(ask("'idList': '`'")).isEqualTo(ask("'idList': ''"));
    assertThat(ask("'idList': ['`B']")).isEqualTo(ask("'idList': 'B'"));
    assertThat(ask("'idList': '`A`B'")).isEqualTo(ask("'idList': ['A', 'B']"));
    assertThat(ask("'applyFilter': ['=', 'sym', '`B']")).isEqualTo(ask("'idList': 'B'"));
  }

  @Test
  void theDateOfQIsTodayInUtc() {
    Instant now = server.clock().instant();
    server.clock().set(Instant.parse("2024-05-15T23:00:00Z"));
    try {
      assertThat(ask("'startDate': '.z.d', 'endDate': '.z.d', 'columns': 'sym'"))
          .isEqualTo("sym,time A,15T09:00:00");
    } finally {
      server.clock().set(now);
    }
  }
}
