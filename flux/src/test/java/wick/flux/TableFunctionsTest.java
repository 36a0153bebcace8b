package wick.flux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Batch;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.Times;
import wick.flux.eval.RunSettings;
import wick.flux.syntax.FluxException;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxTime;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// Runs the cases of `tables.txt`, with the rows in one batch and again in a batch each.
///
/// A table is written `[key] columns: row, row`. Null is a dash, a time in the hour of the ticks is
/// its minutes and seconds, and the key leaves out the bounds of `data`.
class TableFunctionsTest {
  private static final long HOUR = FluxTime.parse("2024-03-04T10:00:00Z").nanos();

  private static final String PRELUDE =
      """
      data = ticks |> range(start: 2024-03-04T10:00:20Z, stop: 2024-03-04T10:02:30Z)
      a = data |> filter(fn: (r) => r.sym == "A")
      b = data |> filter(fn: (r) => r.sym == "B")
      """;

  @TestFactory
  Stream<DynamicTest> scriptsGiveTheirTables() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("tables.txt")) {
      return Stream.of(new String(in.readAllBytes(), UTF_8).split("\n== ", -1))
          .skip(1)
          .map(text -> text.strip().lines().toList())
          .map(lines -> DynamicTest.dynamicTest(lines.getFirst(), () -> check(lines)));
    }
  }

  private static void check(List<String> lines) {
    String script =
        lines.stream().skip(1).filter(line -> !line.matches("[>!].*")).collect(joining("\n"));
    List<String> expected =
        lines.stream()
            .filter(line -> line.matches("[>!].*"))
            .map(line -> line.substring(2))
            .toList();
    for (int batchRows : new int[] {100, 1}) {
      if (lines.getLast().startsWith("!")) {
        assertThatThrownBy(() -> tables(script, batchRows))
            .as(lines.getFirst())
            .isInstanceOf(FluxException.class)
            .hasMessageContaining(expected.getFirst());
      } else {
        assertThat(tables(script, batchRows)).as(lines.getFirst()).isEqualTo(expected);
      }
    }
  }

  @Test
  void aBuiltinGivesTheWindowsThatATableForEachWouldGive() {
    Random random = new Random(5);
    Function<String, String> any =
        choices -> {
          String[] all = choices.split(" ", -1);
          return all[random.nextInt(all.length)];
        };
    for (int round = 0; round < 150; round++) {
      String function = any.apply("first last min max sum mean count median spread stddev");
      String script =
          "data |> "
              + any.apply("group() sort() limit(n:9)")
              + " |> aggregateWindow(every: "
              + any.apply("7s 20s 1m 1mo")
              + ", period: "
              + any.apply("0s 5s 45s -30s")
              + ", offset: "
              + any.apply("0s 3s -70s")
              + ", createEmpty: "
              + random.nextBoolean()
              + ", timeSrc: "
              + any.apply("\"_start\" \"_stop\"")
              + ", fn: FN)";
      String wrapped = "(column, tables=<-) => tables |> " + function + "(column)";
      assertThat(tables(script.replace("FN", function), 2))
          .as(script + function)
          .containsExactlyInAnyOrderElementsOf(tables(script.replace("FN", wrapped), 100));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "pivot(rowKey: [\"_time\"], columnKey: [\"f\"], valueColumn: \"_value\") |> group() |> count(column: \"y\"); [] y: 500000",
        "group() |> aggregateWindow(every: 1d, fn: count, createEmpty: false) |> sum() |> keep(columns: [\"_value\"]); [] _value: 1000000",
        "keep(columns: [\"_value\"]) |> tail(n: 1); [] _value: 499999",
        "top(n: 2) |> group() |> sum(); [] _value: 1999994"
      })
  void manyRowsNeedLittleMemory(String pipeline, String expected) {
    assertThat(render(many(pipeline))).containsExactly(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sort()",
        "median()",
        "unique()",
        "window(every: 1ms)",
        "aggregateWindow(every: 1ms, fn: sum, createEmpty: false)",
        "group() |> pivot(rowKey: [\"_time\"], columnKey: [\"f\"], valueColumn: \"_value\")"
      })
  void whatMustHoldManyRowsIsRefused(String pipeline) {
    assertThatThrownBy(() -> render(many(pipeline)))
        .hasMessageContaining("more than 3 MB of memory");
  }

  /// A million rows in two tables, with 3 MB to work in.
  private static TableStream many(String pipeline) {
    TableStream rows =
        () ->
            TableCursor.of(
                Stream.of("x", "y")
                    .map(field -> {
                      TableHead head = head("f", field);
                      Iterator<Batch> batches =
                          LongStream.range(0, 100)
                              .mapToObj(index -> {
                                long[] numbers =
                                    LongStream.range(index * 5_000, (index + 1) * 5_000).toArray();
                                return new Batch(
                                    head.schema(),
                                    List.of(
                                        new LongColumn(
                                            LongStream.of(numbers)
                                                .map(number -> HOUR + number * Times.MILLI)
                                                .toArray()),
                                        new DoubleColumn(
                                            LongStream.of(numbers).asDoubleStream().toArray())),
                                    numbers.length);
                              })
                              .iterator();
                      return new FluxTable(head, () -> batches.hasNext() ? batches.next() : null);
                    })
                    .toList());
    RunSettings settings =
        Evaluation.SETTINGS
            .withOptions(Map.of("rows", rows))
            .withLimits(3 << 20, Duration.ofMinutes(1));
    return Evaluation.run("rows |> range(start: -1d) |> " + pipeline, settings).get("_result");
  }

  private static List<String> tables(String script, int batchRows) {
    TableStream ticks =
        () ->
            TableCursor.of(
                List.of(
                    table(head("sym", "A"), batchRows, "30 5", "130 7"),
                    table(head("sym", "B"), batchRows, "20 4", "40 2", "50 NaN", "60 8", "90 2")));
    TableStream ties =
        () ->
            TableCursor.of(
                List.of(
                    table(
                        head("_field", "price").withTies(true),
                        batchRows,
                        "30 1 0",
                        "30 2 1",
                        "30 3 2"),
                    table(head("_field", "size").withTies(true), batchRows, "30 10 0", "30 30 2")));
    RunSettings settings = Evaluation.SETTINGS.withOptions(Map.of("ticks", ticks, "ties", ties));
    return render(Evaluation.run(PRELUDE + script, settings).get("_result"));
  }

  private static TableHead head(String key, String value) {
    return TableHead.EMPTY
        .withKey(key, FluxType.STRING, value)
        .with("_time", FluxType.TIME)
        .with("_value", FluxType.FLOAT);
  }

  /// Each row is its second, its value, and perhaps its place among ties.
  private static FluxTable table(TableHead head, int batchRows, String... rows) {
    List<Batch> batches = new ArrayList<>();
    for (int index = 0; index < rows.length; index++) {
      int row = index % batchRows;
      if (row == 0) {
        batches.add(head.newBatch(Math.min(batchRows, rows.length - index)));
      }
      String[] cells = rows[index].split(" ", -1);
      batches.getLast().longs("_time")[row] = HOUR + Long.parseLong(cells[0]) * Times.SECOND;
      batches.getLast().doubles("_value")[row] = Double.parseDouble(cells[1]);
      if (head.hasTies()) {
        batches.getLast().longs(TableHead.TIE.name())[row] = Long.parseLong(cells[2]);
      }
    }
    return FluxTable.of(head, batches);
  }

  private static List<String> render(TableStream stream) {
    List<String> lines = new ArrayList<>();
    stream.forEach(table -> {
      TableHead head = table.head();
      List<String> names = head.names().stream().filter(name -> !head.isKey(name)).toList();
      List<String> rows = new ArrayList<>();
      for (Batch batch; (batch = table.next()) != null; ) {
        for (int row = 0; row < batch.rows(); row++) {
          rows.add(
              names.stream()
                  .map(head.record(batch, row)::get)
                  .map(TableFunctionsTest::text)
                  .collect(joining(" ")));
        }
      }
      String key =
          head.key().entrySet().stream()
              .map(part -> part.getKey() + "=" + text(part.getValue()))
              .collect(joining(" "));
      lines.add(
          ("["
                  + key.replace("_start=00:20 _stop=02:30", "").strip()
                  + "] "
                  + String.join(" ", names)
                  + ": "
                  + String.join(", ", rows))
              .strip());
    });
    return lines;
  }

  private static String text(Object value) {
    if (value instanceof FluxTime time) {
      String full = time.toString().substring(0, 19);
      return full.startsWith("2024-03-04T10:") ? full.substring(14) : full.replaceFirst(":00$", "");
    }
    return value == null ? "-" : FluxValues.text(value);
  }
}
