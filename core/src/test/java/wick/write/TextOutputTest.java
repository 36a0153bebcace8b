package wick.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wick.write.Results.counting;
import static wick.write.Results.output;
import static wick.write.Results.row;
import static wick.write.Results.text;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import wick.data.Batch;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.NumberPrinter;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Type;
import wick.data.UsageException;

class TextOutputTest {
  private static final Schema TEXTS =
      Schema.of(new Field("s", Type.SYMBOL), new Field("t", Type.TEXT));

  private static Rows everyType() {
    return Results.of(
        Schema.of(
            new Field("time", Type.TIME),
            new Field("sym", Type.SYMBOL),
            new Field("price", Type.DOUBLE),
            new Field("volume", Type.DECIMAL),
            new Field("id", Type.INTEGER),
            new Field("maker", Type.BOOLEAN),
            new Field("note", Type.TEXT)),
        row(1_500_000_000, "EUR/USD", 1.125, "100000000000000000000.50", -7, 1, "ok"),
        row(null, null, null, null, null, null, null),
        row(0, "日本", 120, "0", 12, 0, "x"));
  }

  private static Rows texts(String text) {
    return Results.of(TEXTS, row(text, text));
  }

  @Test
  void jsonIsOneArrayWhateverThePieces() {
    assertThat(text(output(Format.JSON), Results.counting(0, 1, 0, 2)))
        .isEqualTo("[\n{\"n\":0},\n{\"n\":1},\n{\"n\":2}\n]\n");
    assertThat(text(output(Format.JSON), Results.counting(0))).isEqualTo("[\n]\n");
    assertThat(text(output(Format.JSON), everyType()).replace("},\n", "}\n"))
        .isEqualTo("[\n" + text(output(Format.JSONL), everyType()) + "]\n");
  }

  @Test
  void csvHasAHeaderAndEmptyCellsForNull() {
    assertThat(text(output(Format.CSV), everyType()))
        .isEqualTo(
            """
            time,sym,price,volume,id,maker,note
            1970-01-01T00:00:01.500Z,EUR/USD,1.125,100000000000000000000.5,-7,true,ok
            ,,,,,,
            1970-01-01T00:00:00Z,日本,120,0,12,false,x
            """);
  }

  @Test
  void jsonLinesHasAnObjectARow() {
    assertThat(text(output(Format.JSONL), everyType()))
        .isEqualTo(
            """
            {"time":"1970-01-01T00:00:01.500Z","sym":"EUR/USD","price":1.125,\
            "volume":100000000000000000000.5,"id":-7,"maker":true,"note":"ok"}
            {"time":null,"sym":null,"price":null,"volume":null,"id":null,"maker":null,"note":null}
            {"time":"1970-01-01T00:00:00Z","sym":"日本","price":120,\
            "volume":0,"id":12,"maker":false,"note":"x"}
            """);
  }

  @Test
  void aTableAlignsNumbersOnTheirPoint() {
    Schema schema = Schema.of(new Field("sym", Type.SYMBOL), new Field("price", Type.DOUBLE));
    Rows rows = Results.of(schema, row("EUR/USD", 1.125), row("日本", 120), row("A", null));

    assertThat(text(output(Format.TABLE), rows))
        .isEqualTo(
            """
            sym        price
            -------  -------
            EUR/USD    1.125
            日本     120
            A
            """);
  }

  @Test
  void aLongTableShowsItsEndsAndItsSize() {
    assertThat(text(output(Format.TABLE), counting(3, 4_990, 0, 7)))
        .contains("  14\n...\n4985\n")
        .endsWith("4999\n5,000 rows. To get them all, add -o FILE or pipe the output.\n");
  }

  @Test
  void csvQuotesAndGuardsTextThatNeedsIt() {
    Map.of(
            "a,b",
            "\"a,b\"",
            "say \"hi\"",
            "\"say \"\"hi\"\"\"",
            "two\nlines",
            "\"two\nlines\"",
            " left",
            "\" left\"",
            "right ",
            "\"right \"",
            "=SUM(1,2)",
            "\"'=SUM(1,2)\"",
            "@ES#",
            "@ES#",
            "BTC-27DEC24-100000-C",
            "BTC-27DEC24-100000-C",
            "nul\0nul\0.",
            "nul\0nul\0.")
        .forEach((raw, cell) ->
            assertThat(text(output(Format.CSV), texts(raw))).isEqualTo("s,t\n%s,%s\n", cell, cell));
  }

  @Test
  void columnNamesAreTextToo() {
    Schema schema = Schema.of(new Field("=a", Type.INTEGER), new Field("b,c", Type.INTEGER));

    assertThat(text(output(Format.CSV), Results.of(schema))).isEqualTo("'=a,\"b,c\"\n");
  }

  @Test
  void controlCharactersNeverReachATerminalRaw() {
    String steering = "a\033[2J\177\233\0";

    assertThat(text(output(Format.TABLE), texts(steering))).contains("a\\x1b[2J\\x7f\\x9b\\x00");
    assertThat(text(output(Format.CSV).forTerminal(), texts(steering))).matches("[ -~\n]*");
    assertThat(text(output(Format.JSONL), texts(steering))).matches("[ -~]*\n").contains("u009b");
  }

  @Test
  void pricesPrintTheSameWhenTheyComeBack() {
    SplittableRandom random = new SplittableRandom(1);
    double[] prices =
        random.ints(20_000, 0, 3_000).mapToDouble(n -> n / (n % 7 == 0 ? 1e9 : 1e2)).toArray();
    Schema schema = Schema.of(new Field("p", Type.DOUBLE));
    Batch batch = new Batch(schema, List.of(new DoubleColumn(prices)), prices.length);

    assertThat(text(output(Format.CSV), Rows.of(schema, TimeUnit.MILLISECONDS, List.of(batch))))
        .isEqualTo(
            Arrays.stream(prices)
                .mapToObj(NumberPrinter::text)
                .collect(joining("\n", "p\n", "\n")));
  }

  @Test
  void piecesAreWrittenAndReportedInOrder() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<Long> progress = new ArrayList<>();

    long rows = output(Format.CSV).write(counting(900, 0, 1, 70, 20, 9), out, progress::add);

    assertThat(rows).isEqualTo(1_000);
    assertThat(progress).containsExactly(900L, 0L, 1L, 70L, 20L, 9L);
    assertThat(out.toString(UTF_8).lines().skip(1).mapToInt(Integer::parseInt).toArray())
        .isEqualTo(IntStream.range(0, 1_000).toArray());
  }

  @Test
  void formatsGoByNameOrExtensionInAnyCase() {
    assertThat(Format.named("NDJSON")).isEqualTo(Format.JSONL);
    assertThat(Format.ofFile(Path.of("a.b/bars.Parquet"))).isEqualTo(Format.PARQUET);
    assertThatThrownBy(() -> Format.named("xml")).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> Format.ofFile(Path.of("a.csv/bars")))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("--format");
  }
}
