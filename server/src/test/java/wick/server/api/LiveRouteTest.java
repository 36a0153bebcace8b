package wick.server.api;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.server.TestServer.OPERATOR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.Times;
import wick.data.Type;
import wick.live.Rule;
import wick.live.Write;
import wick.server.TestServer;
import wick.server.auth.Grant;
import wick.server.auth.Issued;
import wick.server.auth.Permission;
import wick.store.AsOf;
import wick.store.TableName;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveRouteTest {
  private static final TableName TABLE = new TableName("marketdata", "t");
  private static final String CSV = "table=marketdata/t&format=csv";
  private static final String BARS = CSV + "&every=1m&columns=time,sym,close,count";
  private static final String READY = "ready {}";
  private static final String MISSING = "ready {\"missing\":true}";

  @TempDir Path folder;
  private TestServer server;

  @BeforeEach
  void start() {
    server = TestServer.start(folder.resolve("store"));
    server.clock().set(Instant.EPOCH);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private void write(long second, String symbol, double price) {
    write(second, symbol, "price", price);
  }

  private void write(long second, String symbol, String field, double value) {
    Dictionary symbols = new Dictionary();
    Batch row =
        new Batch(
            Schema.of(
                new Field("time", Type.TIME),
                new Field("sym", Type.SYMBOL),
                new Field(field, Type.DOUBLE)),
            List.of(
                new LongColumn(second * Times.SECOND),
                new SymbolColumn(symbols, symbols.code(symbol)),
                new DoubleColumn(value)),
            1);
    server.live().write(List.of(new Write(TABLE, row, Rule.POINTS)));
  }

  private Events follow(String parameters) {
    return new Events(server, parameters, OPERATOR);
  }

  @Test
  void historyComesFirstAndThenWhatIsWritten() throws IOException {
    write(1, "B", 1);
    write(2, "B", 2);
    write(3, "A", 3);
    try (Events from = follow(CSV + "&from=1970-01-01T00:00:02&where=price%3C9");
        Events last = follow(CSV + "&last&sym=B&columns=price");
        Events now = follow("table=marketdata/t&limit=1")) {
      from.expect("columns time,sym,price", "rows 00:02Z,B,2", "rows 00:03Z,A,3", READY);
      last.expect("columns price", "rows 2", READY);
      now.expect(READY);
      write(5, "B", 10);
      now.expect("rows {\"time\":\"00:05Z\",\"sym\":\"B\",\"price\":10}", "done {}");
      write(4, "A", 4);
      from.expect("rows 00:04Z,A,4");
      last.expect("rows 10");
      assertThat(now.next()).isNull();
    }
  }

  @Test
  void aTableMayComeLaterGainColumnsAndHaveRowsChanged() throws IOException {
    try (Events events = follow(CSV)) {
      events.expect(MISSING);
      write(1, "a\r\nevent: x", 1);
      events.expect("columns time,sym,price", "rows 00:01Z,a\\x0d\\x0aevent: x,1");
      write(2, "A", 2);
      events.expect("rows 00:02Z,A,2");
      write(2, "A", "size", 7);
      events.expect("columns time,sym,price,size", "changed 00:02Z,A,2,7");
    }
  }

  @Test
  void subscribersWhoJoinAmidWritesAndFlushesSeeEachTickOnce() throws Exception {
    int writers = 3;
    int each = 120;
    Semaphore written = new Semaphore(0);
    try (ExecutorService pool = Executors.newCachedThreadPool()) {
      List<Future<?>> work = new ArrayList<>();
      for (int first : IntStream.range(0, writers).map(writer -> writer * each).toArray()) {
        work.add(
            pool.submit(() -> {
              for (int id = first; id < first + each; id++) {
                write(id % 17, "S" + id % 5, id);
                if (id % 40 == 20) {
                  server.live().rollover(TABLE, Long.MAX_VALUE);
                }
                written.release();
              }
            }));
      }
      for (int subscriber = 0; subscriber < 6; subscriber++) {
        work.add(
            pool.submit(() -> {
              try (Events events = follow(CSV + "&from=1970&columns=price")) {
                List<String> seen = new ArrayList<>();
                for (String line = events.next(); !line.equals("rows -1"); line = events.next()) {
                  seen.add(line);
                }
                assertThat(seen)
                    .filteredOn(line -> line.startsWith("rows"))
                    .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, writers * each).mapToObj(id -> "rows " + id).toList());
              }
              return null;
            }));
        written.acquire(writers * each / 6);
      }
      write(99, "END", -1);
      for (Future<?> task : work) {
        task.get();
      }
    }
  }

  @Test
  void aBarFormsClosesAtALaterTickAndIsCorrectedByALateOne() throws IOException {
    write(1, "A", 1);
    write(2, "B", 9);
    try (Events all = follow(BARS);
        Events closed = follow(BARS + "&closed-only&label=end")) {
      all.expect(
          "columns time,sym,close,count,closed",
          "rows 00:00Z,A,1,1,false",
          "rows 00:00Z,B,9,1,false",
          READY);
      closed.expect("columns time,sym,close,count,closed", READY);
      write(3, "A", 2);
      all.expect("rows 00:00Z,A,2,2,false");
      write(61, "A", 3);
      all.expect("rows 00:00Z,A,2,2,true", "rows 01:00Z,A,3,1,false");
      closed.expect("rows 01:00Z,A,2,2,true");
      write(121, "A", 4);
      all.expect("rows 01:00Z,A,3,1,true", "rows 02:00Z,A,4,1,false");
      closed.expect("rows 02:00Z,A,3,1,true");

      write(4, "A", 5);
      all.expect("rows 00:00Z,A,5,3,true");
      closed.expect("rows 01:00Z,A,5,3,true");
      write(122, "A", 6);
      all.expect("rows 02:00Z,A,6,2,false");
    }
  }

  @Test
  void theClockClosesABarAndALateTickDoesNotOpenIt() throws IOException {
    write(1, "A", 1);
    try (Events events = follow(BARS + "&from=1970")) {
      events.expect("columns time,sym,close,count,closed", "rows 00:00Z,A,1,1,false", READY);
      server.clock().advance(Duration.ofSeconds(62));
      events.expect("rows 00:00Z,A,1,1,true");
      write(2, "A", 2);
      events.expect("rows 00:00Z,A,2,2,true");
    }
    try (Events later = follow(BARS + "&from=1970")) {
      later.expect("columns time,sym,close,count,closed", "rows 00:00Z,A,2,2,true", READY);
    }
  }

  @Test
  void aLoadIsNewsUnlessItChangesTooManyBars() throws IOException {
    write(0, "A", 1);
    Path file = folder.resolve("many.csv");
    Files.write(
        file,
        IntStream.rangeClosed(0, 200_001)
            .mapToObj(n -> n == 0 ? "time,sym,price" : Instant.ofEpochSecond(n) + ",A,2")
            .toList());
    try (Events ticks = follow(CSV + "&columns=price&limit=2");
        Events bars = follow("table=marketdata/t&every=1s&from=1970-01-01T00:00:01")) {
      ticks.expect("columns price", READY);
      bars.expect(READY);
      server.wick().table(TABLE).load(file.toString());
      ticks.expect("rows 2", "rows 2", "done {}");
      assertThat(bars.next()).startsWith("dropped").contains("more than 200,000 bars");
    }
  }

  @Test
  void aTokenThatEndsEndsItsStream() throws IOException {
    List<Permission> read = List.of(Permission.read(server.bucket("marketdata")));
    Issued issued = server.accounts().tokens().create(new Grant("", null, read, null), null);
    try (Events events = new Events(server, CSV, issued.secret())) {
      events.expect(MISSING);
      server.accounts().tokens().delete(issued.token().id(), null);
      write(1, "A", 1);
      assertThat(events.next()).startsWith("dropped").contains("unauthorized");
      assertThat(events.next()).isNull();
    }
  }

  @Test
  void aSubscriberThatDoesNotReadIsDroppedAndToldWhy() throws IOException {
    byte[] noise = new byte[500_000];
    new Random(1).nextBytes(noise);
    TextColumn note = new TextColumn();
    note.reserve(1);
    note.set(0, HexFormat.of().formatHex(noise));
    Schema schema = Schema.of(new Field("time", Type.TIME), new Field("note", Type.TEXT));
    try (Events events = follow(CSV)) {
      events.expect(MISSING);
      for (long time = 0; server.live().counts().subscribers() > 0; time++) {
        Batch row = new Batch(schema, List.of(new LongColumn(time), note), 1);
        server.live().write(List.of(new Write(TABLE, row, Rule.APPEND)));
        // Rows wait in the journal, at no cost, until something reads or flushes them.
        assertThat(server.wick().table(TABLE).describe(AsOf.LATEST).rows()).isEqualTo(time + 1);
      }
      String last = "";
      for (String line = events.next(); line != null; line = events.next()) {
        last = line;
      }
      assertThat(last).startsWith("dropped").containsPattern("slow|behind");
    }
  }

  @Test
  void aServerThatStopsSaysSo() throws IOException {
    try (Events events = follow(CSV)) {
      events.expect(MISSING);
      server.server().close();
      assertThat(events.next()).startsWith("dropped").contains("stopping");
    }
  }

  @Test
  void aWrongRequestFailsBeforeAnyEvent() {
    write(1, "A", 1);
    for (String wrong :
        List.of(
            "columns=nope",
            "closed-only",
            "every=1m&fill=null",
            "format=arrow",
            "as-of=1",
            "price=bid",
            "every=1m&columns=nope")) {
      assertThat(server.get("/api/live?table=marketdata/t&" + wrong).statusCode())
          .as(wrong)
          .isEqualTo(400);
    }
    assertThat(
            server.send("GET", "/api/live?" + CSV, server.writer("marketdata"), null).statusCode())
        .isEqualTo(403);
  }
}
