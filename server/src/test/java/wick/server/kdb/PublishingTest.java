package wick.server.kdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.kx.c;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PublishingTest extends WithTickerplant {
  private static final String[] NAMES = {"time", "sym", "price", "size"};

  private static byte[] async(String table, Object data) throws IOException {
    return new c().serialize(0, list("upd", table, data), false);
  }

  @Test
  void rowsColumnsAndTablesAreAllAppended() throws Exception {
    serve(LIVE);
    c feed = connect();
    Object[] columns =
        list(
            new Instant[] {OPEN.plusSeconds(1)},
            new String[] {"B"},
            new double[] {2},
            new int[] {1});
    assertThat(feed.k("upd", "trade", trade(0, "A", 1))).isNull();
    feed.k(".u.upd", "trade", trade(0, "A", 1));
    feed.k("upd", "trade", columns);
    feed.k(list("upd", "trade", new c.Flip(NAMES, columns)));
    feed.k(
        "upd",
        "trade",
        new c.Dict(
            new c.Flip(new String[] {"sym"}, list((Object) new String[] {"C"})),
            new c.Flip(
                new String[] {"size", "time"},
                list(new long[] {3}, new Instant[] {OPEN.plusSeconds(2)}))));
    feed.k("upd", "trade", new c.Dict(NAMES, trade(3, "D", 4)));
    feed.k("upd[`trade;(2024.05.14D09:30:04;`E;5;0N)]");
    feed.k("upd", "trade", list(new Instant[0], new String[0], new double[0], new int[0]));

    assertThat(ticks("trade"))
        .containsExactly(
            "A 09:30:00Z 1.0 1",
            "A 09:30:00Z 1.0 1",
            "B 09:30:01Z 2.0 1",
            "B 09:30:01Z 2.0 1",
            "C 09:30:02Z - 3",
            "D 09:30:03Z 4.0 1",
            "E 09:30:04Z 5.0 -");
  }

  @Test
  void everyDeclaredTypeComesBackWithItsNull() throws Exception {
    table(
        "all",
        "sym:symbol time:timestamp b:boolean h:short i:int j:long e:real f:float c:char text:string g:guid z:datetime d:date");
    serve(LIVE);
    c feed = connect();
    UUID id = new UUID(1, 2);
    feed.k(
        "upd",
        "all",
        list(
            "Zürich",
            OPEN.plusNanos(1),
            true,
            (short) 1,
            Integer.MAX_VALUE,
            3L,
            0.1f,
            0.2,
            'x',
            "a b".toCharArray(),
            id,
            DAY.atTime(6, 0),
            DAY));
    feed.k(
        "upd",
        "all",
        list(
            "",
            OPEN.plusSeconds(1),
            false,
            c.NULL('h'),
            c.NULL('i'),
            c.NULL('j'),
            c.NULL('e'),
            c.NULL('f'),
            ' ',
            new char[0],
            c.NULL('g'),
            c.NULL('z'),
            c.NULL('d')));

    Object table = feed.k("getTicks", keys("all"));
    assertThat(header(table))
        .isEqualTo(
            "sym:String time:Instant b:boolean h:short i:int j:long e:float f:double c:char text:Object g:UUID z:LocalDateTime d:LocalDate");
    assertThat(rows(table).getFirst())
        .endsWith(
            "rich 09:30:00.000000001Z true 1 2147483647 3 0.1 0.2 x a b "
                + id
                + " 06:00 2024-05-14");
    assertThat(rows(table).getLast()).isEqualTo("- 09:30:01Z false - - - - - -  - - -");
    assertThat(server.get("/api/ticks?table=all&columns=sym,e").body()).contains("Zürich,0.1\n");
  }

  @Test
  void rowsWithNoTimeAreStampedOrFiledUnderToday() throws Exception {
    table("names", "sym:symbol name:string");
    serve(LIVE);
    c feed = connect();
    feed.k("upd", "trade", list("A", 1.5, 2));
    feed.k("upd", "trade", list(c.NULL('p'), "B", 1.5, 2));
    feed.k("upd", "names", list(new String[] {"A"}, list((Object) "Acme".toCharArray())));
    feed.k("upd", "names", new String[] {"B", "Bolt"});

    assertThat(ticks("trade")).hasSize(2).allMatch(row -> row.matches("[AB] 10:3\\S+ 1.5 2"));
    assertThat(ticks("names")).containsExactly("A 2024-05-14 Acme", "B 2024-05-14 Bolt");
  }

  @Test
  void aBadSyncMessageNamesTableColumnAndCauseAndStoresNothing() throws Exception {
    serve(LIVE);
    c feed = connect();
    Map<String, Object> bad = new LinkedHashMap<>();
    bad.put("float column price is given a value of type symbol", list(OPEN, "A", "x", 1));
    bad.put("int column size cannot hold 1.5", list(OPEN, "A", 1, 1.5));
    bad.put("int column size cannot hold 4294967296", list(OPEN, "A", 1, 1L << 32));
    bad.put("price cannot hold 9007199254740993", list(OPEN, "A", (1L << 53) + 1, 1));
    bad.put("price is given an infinity", list(OPEN, "A", Double.POSITIVE_INFINITY, 1));
    bad.put("time is given a timespan, which has no date", list(new c.Timespan(1), "A", 1, 1));
    bad.put(
        "time is given a time that is infinite, or not from",
        list(Instant.parse("2290-01-01T00:00:00Z"), "A", 1, 1));
    bad.put("price is not a list of 1 value", list(new String[] {"A"}, new double[2], new int[1]));
    bad.put("has 3 columns, and the table 4", list(OPEN, "A", 1));
    bad.put("\"cost\" is unknown", new c.Dict(new String[] {"sym", "cost"}, list("A", 1)));
    bad.put("sym is missing", new c.Dict(new String[] {"price"}, new double[1]));
    bad.put("data is of type long", 7L);
    bad.forEach((cause, data) ->
        assertThatThrownBy(() -> feed.k("upd", "trade", data))
            .isInstanceOf(c.KException.class)
            .hasMessageStartingWith("trade: ")
            .hasMessageContaining(cause));
    assertThatThrownBy(() -> feed.k("upd", "nope", 1)).hasMessageContaining("no table \"nope\"");
    assertThatThrownBy(() -> feed.k("upd", "trade")).hasMessageContaining("upd[table;data]");
    assertThat(ticks("trade")).isEmpty();
  }

  @Test
  void asyncMessagesShareSyncsKeepTheirOrderAndOutliveBadNeighbours() throws Exception {
    serve(LIVE);
    server
        .accounts()
        .buckets()
        .update(server.bucket("default").id(), null, null, Duration.ofDays(1));
    c feed = connect();
    byte[] mistyped = async("trade", list(OPEN, "A", "x", 1));
    byte[] expired = async("trade", trade(-200_000, "A", 1));
    ByteArrayOutputStream burst = new ByteArrayOutputStream();
    for (int row = 0; row < 3_000; row++) {
      burst.writeBytes(async("trade", trade(0, "A", (row * 7) % 3_001)));
      burst.writeBytes(row == 1_000 ? mistyped : row == 2_000 ? expired : new byte[0]);
    }
    burst.writeTo(feed.s.getOutputStream());
    assertThat(feed.k("")).isNull();

    assertThat(server.live().counts().written()).isEqualTo(3_000);
    assertThat(server.live().counts().syncs()).isLessThan(100);
    assertThat(ticks("trade"))
        .isEqualTo(
            IntStream.range(0, 3_000)
                .mapToObj(row -> "A 09:30:00Z " + (row * 7) % 3_001 + ".0 1")
                .toList());
    List<String> rejects = Files.readAllLines(dir.resolve("store").resolve(RejectsFile.NAME));
    assertThat(rejects).hasSize(2);
    assertThat(rejects.getFirst())
        .contains("column price", Base64.getEncoder().encodeToString(mistyped));
    assertThat(rejects.getLast())
        .contains("trade: points beyond retention", Base64.getEncoder().encodeToString(expired));
    assertThat(server.get("/metrics").body()).contains("wick_kdb_rejects_total 2");
    awaitLog("rejected an async message");
  }

  @Test
  void anAsyncRowIsStoredWithNoBarrierAlsoWhileTheNextIsHalfSent() throws Exception {
    serve(LIVE);
    byte[] message = async("trade", trade(0, "A", 1));
    connect()
        .s
        .getOutputStream()
        .write(ByteBuffer.allocate(message.length + 20).put(message).put(message, 0, 20).array());
    await(() -> server.live().counts().written() == 1);
  }

  @Test
  void aLargeCompressedMessageIsStored() throws Exception {
    serve(LIVE);
    c feed = connect();
    int rows = 50_000;
    Object[] columns =
        list(
            Collections.nCopies(rows, "ACME").toArray(new String[0]),
            new double[rows],
            IntStream.range(0, rows).toArray());
    byte[] message = new c().serialize(0, list("upd", "trade", columns), true);
    assertThat(message[2]).as("compressed").isOne();
    feed.s.getOutputStream().write(message);

    Object sizes = ((c.Flip) feed.k("getTicks", keys("trade"))).at("size");
    assertThat(Arrays.equals((int[]) sizes, (int[]) columns[2])).isTrue();
  }

  @Test
  void aStopStoresWhatHasArrivedAndEndsTheConnection() throws Exception {
    serve(LIVE);
    c feed = connect();
    for (int row = 0; row < 200; row++) {
      feed.ks("upd", "trade", trade(row, "A", 1));
    }
    server.close();
    assertThatThrownBy(() -> feed.k("")).isInstanceOf(IOException.class);
    serve(LIVE);
    assertThat(ticks("trade")).hasSize(200);
  }

  @Test
  void smallMessagesThatLeaveOutManyColumnsDoNotPileUpInMemory() throws Exception {
    StringBuilder columns = new StringBuilder("time:timestamp sym:symbol");
    IntStream.range(0, 220).forEach(column -> columns.append(" c" + column + ":long"));
    table("wide", columns.toString());
    serve(LIVE);
    c feed = connect();
    String[] ids = Collections.nCopies(5_000, "A").toArray(new String[0]);
    byte[] message = async("wide", new c.Flip(new String[] {"sym"}, list((Object) ids)));
    ByteArrayOutputStream burst = new ByteArrayOutputStream();
    Collections.nCopies(3, message).forEach(burst::writeBytes);
    burst.writeTo(feed.s.getOutputStream());
    feed.k("");

    assertThat(server.live().counts().written()).isEqualTo(15_000);
    assertThat(server.live().counts().syncs()).isGreaterThan(1);
  }

  @Test
  void aFloatBeyondItsRealColumnIsAnErrorAndNotAnInfinity() throws Exception {
    table("level", "time:timestamp sym:symbol depth:real");
    serve(LIVE);
    server.post(
        "/api/v2/write?bucket=default&precision=s",
        "level,sym=A depth=1e300 " + OPEN.getEpochSecond());
    assertThatThrownBy(() -> ticks("level")).hasMessageContaining("declared type, real");
  }
}
