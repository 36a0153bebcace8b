package wick.read;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import wick.data.Batch;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Type;
import wick.read.archive.Input;
import wick.read.layout.Declared;
import wick.read.layout.Hints;

class FeedTest {
  private static final Field TIME = new Field("stamp", Type.TIME);
  private static final Field SYM = new Field("sym", Type.SYMBOL);
  private static final Declared TRADES =
      declared(TIME, SYM, new Field("Last", Type.DOUBLE), new Field("volume", Type.INTEGER));
  private static final String PLAIN =
      "2024.05.14D09:30:00.000000001,AB,20.5,5\n2024.05.14D09:29:00.000000000,0700,23,10\n";
  private static final List<String> ROWS =
      List.of("2024-05-14T09:30:00.000000001|AB|20.5|5", "2024-05-14T09:29|0700|23|10");

  private final List<String> rows = new ArrayList<>();

  private static Declared declared(Field... columns) {
    boolean timed = List.of(columns).contains(TIME);
    return new Declared(
        Schema.of(columns),
        timed ? "stamp" : null,
        timed ? List.of("stamp") : List.of(),
        Map.of(),
        Schema.of());
  }

  private void keep(Batch batch) {
    for (int index = 0; index < batch.rows(); index++) {
      int row = index;
      rows.add(
          IntStream.range(0, batch.schema().size())
              .mapToObj(column -> batch.text(column, row))
              .collect(joining("|")));
    }
  }

  private List<String> read(Declared declared, InputStream in, boolean live) {
    rows.clear();
    new Feed(Input.standingFor("in"), declared, Hints.NONE, null).read(in, live, this::keep);
    return rows;
  }

  private List<String> read(Declared declared, String text) {
    return read(declared, new ByteArrayInputStream(text.getBytes(UTF_8)), false);
  }

  static Stream<String> forms() {
    return Stream.of(
        PLAIN,
        PLAIN.strip(),
        PLAIN.replace(',', '\t'),
        PLAIN.replace(',', ';').replace("20.5", "20,5"),
        "\uFEFF" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace('\n', '\r'),
        "\n# made by hand, in 2024\n" + PLAIN.replace("\n", "\n\n,,,\n"),
        "\uFEFFSTAMP,Symbol,last,VOLUME\n" + PLAIN,
        "Trades\nRows,2\n\nstamp,sym,Last,volume\n" + PLAIN + "stamp,sym,Last,volume\n",
        """
        volume|Last|_|sym|stamp
        5.0|20.5|x|"AB"|2024-05-14T11:30:00.000000001+02:00
        10|23|y|0700|2024-05-14T09:29:00Z
        """);
  }

  @ParameterizedTest
  @MethodSource("forms")
  void everyFormGivesTheSameRowsInFileOrderEvenByteByByte(String text) {
    assertThat(read(TRADES, text)).isEqualTo(ROWS);
    InputStream trickle =
        new ByteArrayInputStream(text.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(1, length));
          }
        };
    assertThat(read(TRADES, trickle, !text.startsWith("Trades"))).isEqualTo(ROWS);
  }

  @Test
  void aByteOrderMarkNamesTheEncoding() {
    assertThat(read(TRADES, new ByteArrayInputStream(PLAIN.getBytes(UTF_16)), false))
        .isEqualTo(ROWS);
  }

  @Test
  void readsTheNullsAndBooleansOfQ() {
    Declared all =
        declared(
            SYM,
            new Field("on", Type.BOOLEAN),
            new Field("n", Type.INTEGER),
            new Field("x", Type.DOUBLE),
            new Field("day", Type.TIME),
            new Field("note", Type.TEXT));
    assertThat(read(all, "A,1,0N,0n,0Nd,0N\n,0b,0Nj,0Ne,2024.01.02,\"a,\nb\"\n,,,,,\n"))
        .containsExactly("A|true||||0N", "|false|||2024-01-02|a,\nb");
  }

  @Test
  void aTickerThatCouldHeadAColumnIsStillData() {
    Declared names = declared(SYM, new Field("issuer", Type.TEXT));
    assertThat(read(names, "COIN,Coin Inc\nAB,Alpha\n"))
        .containsExactly("COIN|Coin Inc", "AB|Alpha");
    assertThat(read(names, "Issuer,Sym\nAlpha,AB\n")).containsExactly("AB|Alpha");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stamp,sym,Last,colour/2024.05.14,A,1,2 | the column "colour" is not expected
          sym,Last,volume/A,1,2                  | there is no column "stamp"
          A,1,2                                  | line 1 has 3 cells, but there must be 4
          soon,A,x,y/2024.05.14,A,1,2            | in:1: stamp "soon"
          oops/2024.05.14,A,1,2                  | in:1: the row has 1 cell
          0Np,A,1,2                              | in:1: the row has no time
          2024.05.14,A,1,2.5                     | in:1: volume "2.5" is not a whole number
          01-02-2024 09:30,A,1,2                 | whether the day or the month comes first
          09:30:00,A,1,2                         | times of day
          2024.05.14;A;1,234;2                   | --decimal
          """)
  void whatIsWrongOrInDoubtIsNamed(String lines, String message) {
    assertThatThrownBy(() -> read(TRADES, lines.replace('/', '\n'))).hasMessageContaining(message);
    assertThat(rows).isEmpty();
  }

  @Test
  void aBadRowEndsTheRowsExactlyThereWithItsLine() {
    String good = PLAIN.repeat(10_000);
    assertThatThrownBy(() -> read(TRADES, good + ",,,\n2024.05.14,A,dear,1\n" + good))
        .hasMessageStartingWith("in:20002: Last \"dear\" is not a number");
    assertThat(rows).hasSize(20_000);
  }
}
