package wick.flux.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Field;
import wick.data.Text;
import wick.data.Type;

class SinksTest extends WithMarket {
  private static final long NOON = at("2024-03-12T12:00:00Z");
  private static final String ALL = "from(bucket: \"b\") |> range(start: 0)";
  private static final String COPY = "from(bucket: \"copy\") |> range(start: 0)";
  private static final String WIDE =
      " |> pivot(rowKey: [\"_time\"], columnKey: [\"_field\"], valueColumn: \"_value\")";

  @BeforeEach
  void tiedTrades() {
    write(
        "trades",
        "symbol:SYMBOL price:DOUBLE size:INTEGER",
        List.of(
            row(NOON, "A", 10.0, null),
            row(NOON, "A", 11.0, 2L),
            row(NOON, "A", 11.0, 2L),
            row(NOON + 1, "B", 7.5, 1L)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " |> to(bucket: \"copy\")",
        WIDE + " |> experimental.to(bucket: \"copy\")",
        WIDE + " |> influxdb.wideTo(bucket: \"copy\")",
        WIDE + " |> to(bucket: \"copy\", fieldFn: (r) => ({price: r.price, size: r.size}))"
      })
  void aCopyKeepsEveryTiedTickHoweverOftenItIsMade(String sink) {
    for (int run = 0; run < 2; run++) {
      run("import \"experimental\"\nimport \"influxdata/influxdb\"\n" + ALL + sink, true);
      assertThat(values(COPY + WIDE))
          .containsExactly(
              "price=10.0, size=null",
              "price=11.0, size=2",
              "price=11.0, size=2",
              "price=7.5, size=1");
    }
  }

  @Test
  void aCopyDoesNotJoinTiedTicksThatLackEachOthersFields() {
    write(
        "gaps",
        "price:DOUBLE size:INTEGER",
        List.of(row(NOON, 10.0, null), row(NOON, 11.0, 2L), row(NOON, null, 3L)));
    for (int run = 0; run < 2; run++) {
      run(ALL + " |> filter(fn: (r) => r._measurement == \"gaps\") |> to(bucket: \"copy\")", true);

      assertThat(values(COPY + WIDE))
          .containsExactly("price=10.0, size=null", "price=11.0, size=2", "price=null, size=3");
    }
  }

  @Test
  void tiedTicksThatAreGivenTheirWindowsTimeMakeOneBar() {
    String script =
        """
        prices = from(bucket: "b") |> range(start: 0)
            |> filter(fn: (r) => r._field == "price" and r.symbol == "A")
        named = (tables=<-, name) => tables |> map(fn: (r) => ({r with _time: r._stop, _field: name}))
        union(tables: [prices |> bottom(n: 1) |> named(name: "low"),
                       prices |> top(n: 1) |> named(name: "high")])
        """;

    assertThat(values(script + WIDE)).containsExactly("high=11.0, low=10.0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rows |> to(bucket: \"copy\", fieldFn: (r) => ({s: long}))",
        "rows |> set(key: \"_value\", value: long) |> to(bucket: \"copy\")",
        "rows |> set(key: \"s\", value: \"\") |> fill(column: \"s\", value: long)",
        "rows |> set(key: \"s\", value: long) |> filter(fn: (r) => r._value == 0) |> sort()"
      })
  void aLongStringInEveryRowIsRefusedBeforeItFillsTheHeap(String pipeline) {
    String script =
        Text.format(
            """
            long = "%s"
            rows = from(bucket: "b") |> range(start: -1d) |> aggregateWindow(every: 1s, fn: count)
            %s
            """,
            "x".repeat(1_000_000), pipeline);

    assertThatThrownBy(() -> run(script, true)).hasMessageContaining("memory");
  }

  @Test
  void aRunsWritesToOneTableAreOneVersionAndReplaceWhatWasThere() {
    String script =
        """
        prices = %s |> filter(fn: (r) => r._field == "price") |> map(fn: (r) => ({r with _value: r._value * %s}))
        prices |> first() |> set(key: "_field", value: "a") |> to(bucket: "copy")
        unused = prices |> max() |> set(key: "_field", value: "b") |> aggregateWindow(every: 100y, fn: last, createEmpty: false)
          |> to(bucket: "copy")
        """;
    run(Text.format(script, ALL, "1.0"), true);
    assertThat(wick.table("copy/trades").history()).hasSize(1);
    run(Text.format(script, ALL, "2.0"), true);

    assertThat(values("from(bucket: \"copy\") |> range(start: 0, stop: 1h)"))
        .containsExactly("20.0", "15.0", "22.0", "15.0");
  }

  @Test
  void stringColumnsAreTagsUnlessFieldFnReadsThem() {
    run(
        """
        import "array"
        array.from(rows: [
            {_time: 2024-03-12T00:00:00Z, _measurement: "m", side: "buy", note: "hi", x: 1.0},
            {_time: 2024-03-12T00:00:00Z, _measurement: "m", side: "sell", note: "ho", x: 1.0 / 0.0}])
          |> to(bucket: "copy", fieldFn: (r) => ({text: r.note, x: r.x}))
        """,
        true);

    assertThat(wick.table("copy/m").find().form().stored().fields())
        .containsExactly(
            new Field("time", Type.TIME),
            new Field("side", Type.SYMBOL),
            new Field("text", Type.TEXT),
            new Field("x", Type.DOUBLE));
    assertThat(values(COPY)).containsExactly("hi", "ho", "1.0");
  }

  @Test
  void aConflictInOneTableKeepsEveryWriteBack() {
    String script =
        ALL + " |> to(bucket: \"copy\")\n" + ALL + " |> toString() |> to(bucket: \"b\")";

    assertThatThrownBy(() -> run(script, true)).hasMessageContaining("field type conflict");
    assertThat(wick.table("copy/trades").exists()).isFalse();
  }
}
