package wick.flux.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import wick.data.Resources;
import wick.data.Text;
import wick.data.Times;
import wick.data.WickException;
import wick.store.StoredFile;

class PushDownTest extends WithMarket {
  /// New York's clocks go forward at 07:00 on the second day.
  private static final long START = at("2024-03-09T00:00:00Z");

  private static final String DAYS = "from(bucket: \"b\") |> range(start: 2024-03-09)";

  /// Bursts that are dense enough for summaries, with ties, gaps and missing values.
  private void fill(Random random) {
    for (int file = 0; file < 2; file++) {
      List<List<Object>> trades = new ArrayList<>();
      List<List<Object>> quotes = new ArrayList<>();
      List<List<Object>> others = new ArrayList<>();
      for (int burst = 0; burst < 12; burst++) {
        long minute = START + random.nextInt(3 * 24 * 60) * Times.MINUTE;
        String symbol = pick(random, "AAA", "BBB", "CCC", null);
        for (int tick = 0; tick < 40; tick++) {
          long time = minute + random.nextInt(30) * 2L * Times.SECOND;
          double price = (10_000 + random.nextInt(40)) / 100.0;
          long size = random.nextInt(9);
          trades.add(
              row(
                  time,
                  symbol,
                  pick(random, "X", "Y", "Y", null),
                  pick(random, price, price, price, null),
                  pick(random, size, size, null),
                  pick(random, "late", null, null)));
          quotes.add(row(time, symbol, price, pick(random, price + 0.5, null), size / 10.0));
        }
        others.add(row(minute, random.nextInt(5) / 4.0, random.nextLong(100)));
      }
      write("trades", "symbol:SYMBOL venue:SYMBOL price:DOUBLE size:INTEGER note:TEXT", trades);
      write("quotes", "symbol:SYMBOL bid:DOUBLE ask:DOUBLE size:DOUBLE", quotes);
      write("untagged", "close:DOUBLE volume:INTEGER", others);
    }
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String script(Random random) {
    long from = START + pick(random, -Times.DAY, 0L, random.nextLong(Times.DAY), 7 * Times.HOUR);
    long stop = START + pick(random, 3 * Times.DAY, Times.DAY + random.nextLong(2 * Times.DAY));
    String fields =
        pick(
            random,
            "r._field == \"price\"",
            "r._field == \"size\" and r._measurement == \"trades\"",
            "r._field == \"size\" and r._measurement == \"quotes\"",
            "r._field == \"bid\" or r._field == \"ask\" or r._field == \"price\"",
            "r._measurement == \"untagged\"",
            "r._field != \"note\"");
    String tags =
        pick(
            random,
            "true",
            "true",
            "r.symbol == \"AAA\"",
            "r.symbol =~ /[BC]/ or not exists r.symbol",
            "r.venue == \"X\" or r.venue == \"Z\"",
            "not (r.venue == \"X\" and r.symbol != \"BBB\")",
            "contains(value: r.symbol, set: [\"AAA\", \"CCC\", \"none\"])");
    String values =
        pick(
            random,
            "true",
            "true",
            "true",
            "r._value > 3",
            "r._value <= 100.2",
            "r._value == r._value");
    return Text.format(
        """
        import "timezone"
        option location = %s
        from(bucket: "b")
          |> range(start: %s, stop: %s)
          |> filter(fn: (r) => (%s) and (%s) and %s)
          %s
        """,
        pick(random, "timezone.utc", "timezone.location(name: \"America/New_York\")"),
        Times.toInstant(from),
        Times.toInstant(stop),
        fields,
        tags,
        values,
        ending(random));
  }

  private static String ending(Random random) {
    String function = pick(random, "first", "last", "min", "max", "count", "sum", "mean");
    String group =
        pick(
            random,
            "",
            "",
            "",
            "|> group(columns: [\"_measurement\", \"_field\"])",
            "|> group(columns: [\"_measurement\", \"_field\", \"symbol\"])",
            "|> group(columns: [\"_time\", \"_value\", \"venue\"], mode: \"except\")");
    String window =
        Text.format(
            "|> aggregateWindow(every: %s, offset: %s, fn: %s, timeSrc: \"%s\", createEmpty: %s)",
            pick(random, "7m", "30m", "1h", "1d", "1w", "1mo"),
            pick(random, "0s", "0s", "-90m", "17s"),
            function,
            pick(random, "_start", "_stop"),
            random.nextBoolean());
    return pick(
        random,
        group,
        group + "|> " + function + "()",
        group + window,
        group + window,
        "|> pivot(rowKey: [\"_time\"], columnKey: [\"_field\"], valueColumn: \"_value\")");
  }

  @Test
  void resultsAreTheSameWithAndWithoutIt() {
    fill(new Random(0));
    assertThat(wick.table("b/quotes").find().files()).noneMatch(file -> file.summaries().isEmpty());
    Integer only = Integer.getInteger("wick.seed");
    int end = only != null ? only + 1 : 120 * Integer.getInteger("wick.tries", 1);
    long withRows = 0;
    for (int seed = only != null ? only : 0; seed < end; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      resources = new Resources(pick(random, 1, 3), 1 << 16, pick(random, 1L << 14, 1L << 26));
      String script = script(random);
      Map<String, List<String>> pushed = run(script, true);
      assertThat(pushed).as("-Dwick.seed=%d%n%s", seed, script).isEqualTo(run(script, false));
      withRows += pushed.isEmpty() ? 0 : 1;
    }
    assertThat(only != null || withRows > end / 2).isTrue();
  }

  @Test
  void textFieldsAreSelectedAndCountedToo() {
    fill(new Random(1));
    for (String end :
        List.of("first()", "last()", "count()", "aggregateWindow(every: 1d, fn: last)")) {
      String script = DAYS + " |> filter(fn: (r) => r._measurement == \"trades\") |> " + end;
      assertThat(run(script, true)).isNotEmpty().isEqualTo(run(script, false));
    }
  }

  @Test
  void windowsOfThePriceAndTheSizeReadOnlySummaries() throws IOException {
    fill(new Random(2));
    String quotes = DAYS + " |> filter(fn: (r) => r._measurement == \"quotes\")";
    Map<String, Object> expected = new HashMap<>();
    for (String function : List.of("first", "last", "min", "max", "count", "sum")) {
      String script =
          Text.format(
              "%s |> filter(fn: (r) => r._field == \"%s\") |> aggregateWindow(every: 1d, fn: %s)",
              quotes, function.equals("sum") ? "size" : "bid", function);
      expected.put(script, run(script, false));
    }
    for (StoredFile file : wick.table("b/quotes").find().files()) {
      Files.delete(file.ticks().path());
    }

    expected.forEach((script, bars) -> assertThat(run(script, true)).isNotEmpty().isEqualTo(bars));
    assertThatThrownBy(() -> run(quotes, true)).isInstanceOf(WickException.class);
  }

  @Test
  void aReadNeedsARange() {
    assertThatThrownBy(() -> run("from(bucket: \"b\") |> count()", true))
        .hasMessageContainingAll("line 1, column 1", "unbounded read");
  }
}
