package wick;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wick.bars.Statistic.Function.AVG;
import static wick.bars.Statistic.Function.COUNT;
import static wick.bars.Statistic.Function.FIRST;
import static wick.bars.Statistic.Function.LAST;
import static wick.bars.Statistic.Function.MAX;
import static wick.bars.Statistic.Function.MEDIAN;
import static wick.bars.Statistic.Function.MIN;
import static wick.bars.Statistic.Function.RETURN;
import static wick.bars.Statistic.Function.SUM;
import static wick.bars.Statistic.Function.TIME_AVG;
import static wick.testing.Seeds.pick;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wick.bars.Fill;
import wick.bars.Statistic;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.Resources;
import wick.data.Times;
import wick.data.Zone;
import wick.query.Answer;
import wick.query.BarRequest;
import wick.query.Query;
import wick.query.Selection;
import wick.query.TableQueries;
import wick.sort.Order;
import wick.store.AsOf;
import wick.testing.Seeds;
import wick.testing.Values;
import wick.write.Format;

/// Statistics of bars, against plain arithmetic on lists.
class StatisticsTest {
  private static final MathContext DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);
  private static final BigDecimal HALF = new BigDecimal("0.5");
  private static final List<Statistic> ALL =
      List.of(
          Statistic.of("first", FIRST, "price"),
          Statistic.of("last", LAST, "price"),
          Statistic.of("lastId", LAST, "id"),
          Statistic.of("min", MIN, "price"),
          Statistic.of("minId", MIN, "id"),
          Statistic.of("max", MAX, "price"),
          Statistic.of("rows", COUNT),
          Statistic.of("priced", COUNT, "price"),
          Statistic.of("ids", SUM, "id"),
          Statistic.of("turnover", SUM, "price", "size"),
          Statistic.of("avg", AVG, "price"),
          Statistic.of("vwap", AVG, "price", "size"),
          Statistic.of("median", MEDIAN, "price"),
          Statistic.of("twap", TIME_AVG, "price"),
          Statistic.of("return", RETURN, "price"));

  @TempDir Path folder;

  private record Tick(long second, String sym, String venue, Double price, Double size, long id) {}

  @Test
  void everyFunctionIsExactWhateverTheLoadsThreadsAndMemory() {
    Seeds.each(
        16,
        random -> {
          boolean byVenue = random.nextBoolean();
          long width = pick(random, 0, 1, 5, 60);
          // With the least memory, partial bars go to disk, and no values can be kept.
          long memory = pick(random, 1L, 1L << 26);
          List<Statistic> asked =
              ALL.stream().filter(each -> memory > 1 || !each.function().keepsValues()).toList();
          Resources resources = new Resources(pick(random, 1, 3), 1 << 16, memory);
          try (Wick wick = Wick.open(folder.resolve("s" + random.nextLong()))) {
            List<Tick> ticks = new ArrayList<>();
            for (int load = random.nextInt(3); load >= 0; load--) {
              ticks.addAll(append(wick.table("t"), random));
            }
            Interval every = width == 0 ? null : Interval.ofNanos(width * Times.SECOND);
            Query query = query(BarRequest.of(every, Fill.NONE, asked), byVenue ? "venue" : "sym");
            try (Answer answer =
                TableQueries.answer(wick.table("t").describe(AsOf.LATEST), query, resources)) {
              Values.assertSame(Values.of(answer.rows()), expected(ticks, width, byVenue, asked));
            }
          }
        });
  }

  private static List<Tick> append(Table table, Random random) {
    List<Tick> ticks = new ArrayList<>(List.of(new Tick(0, "A", "X", 1.5, 1.5, 0)));
    for (int left = random.nextInt(300); left > 0; left--) {
      ticks.add(
          new Tick(
              random.nextInt(130),
              pick(random, "A", "B"),
              pick(random, "X", "Y"),
              pick(random, null, (random.nextInt(2_000) - 100) / 100.0, 0.1 + 0.2),
              pick(random, null, 0.0, 0.1, 3e17),
              pick(random, random.nextLong() | 1, (long) random.nextInt(9))));
    }
    Ticks rows = new Ticks("venue", "price", "size", "id");
    ticks.forEach(
        t -> rows.add(Instant.ofEpochSecond(t.second), t.sym, t.venue, t.price, t.size, t.id));
    table.append(rows);
    return ticks;
  }

  private static Query query(BarRequest bars, String by) {
    Selection since1970 = new Selection(List.of(), 0, Long.MAX_VALUE, List.of(), null);
    return new Query(
        since1970, Zone.UTC, List.of(by), bars, false, List.of(), Order.SYM, Query.NO_LIMIT);
  }

  private static List<List<Object>> expected(
      List<Tick> ticks, long width, boolean byVenue, List<Statistic> asked) {
    Map<String, Map<Long, List<Tick>>> bars = new TreeMap<>();
    ticks.sort(Comparator.comparingLong(Tick::second).thenComparing(Tick::sym));
    for (Tick tick : ticks) {
      bars.computeIfAbsent(byVenue ? tick.venue : tick.sym, _ -> new TreeMap<>())
          .computeIfAbsent(width == 0 ? 0 : tick.second / width * width, _ -> new ArrayList<>())
          .add(tick);
    }
    List<List<Object>> rows = new ArrayList<>();
    bars.forEach((key, byStart) ->
        byStart.forEach((start, bar) -> {
          List<Object> row = new ArrayList<>(List.of(start * Times.SECOND, key));
          asked.forEach(statistic -> row.add(value(statistic.name(), bar)));
          rows.add(Values.row(row.toArray()));
        }));
    return rows;
  }

  private static Object value(String name, List<Tick> bar) {
    List<Tick> priced = bar.stream().filter(tick -> tick.price != null).toList();
    List<Tick> sized = priced.stream().filter(tick -> tick.size != null).toList();
    List<Double> sorted = priced.stream().map(Tick::price).sorted().toList();
    BigDecimal turnover = sum(sized, tick -> exact(tick.price).multiply(exact(tick.size)));
    int count = priced.size();
    return switch (name) {
      case "rows" -> (long) bar.size();
      case "priced" -> (long) count;
      case "lastId" -> bar.getLast().id;
      case "minId" -> bar.stream().mapToLong(Tick::id).min().orElseThrow();
      case "ids" -> sum(bar, tick -> BigDecimal.valueOf(tick.id));
      case "turnover" -> turnover;
      case "vwap" -> quotient(turnover, sum(sized, tick -> exact(tick.size)));
      case String _ when count == 0 -> null;
      case "first" -> priced.getFirst().price;
      case "last" -> priced.getLast().price;
      case "min" -> sorted.getFirst();
      case "max" -> sorted.getLast();
      case "avg" -> quotient(sum(priced, tick -> exact(tick.price)), BigDecimal.valueOf(count));
      case "median" ->
          exact(sorted.get((count - 1) / 2))
              .add(exact(sorted.get(count / 2)))
              .multiply(HALF)
              .doubleValue();
      case "twap" -> overTime(priced);
      default ->
          quotient(
              exact(priced.getLast().price).subtract(exact(priced.getFirst().price)),
              exact(priced.getFirst().price));
    };
  }

  private static Double overTime(List<Tick> ticks) {
    BigDecimal total = BigDecimal.ZERO;
    for (int next = 1; next < ticks.size(); next++) {
      Tick tick = ticks.get(next - 1);
      total =
          total.add(
              exact(tick.price).multiply(BigDecimal.valueOf(ticks.get(next).second - tick.second)));
    }
    long span = ticks.getLast().second - ticks.getFirst().second;
    return span == 0 ? ticks.getLast().price : quotient(total, BigDecimal.valueOf(span));
  }

  private static BigDecimal exact(double value) {
    return BigDecimal.valueOf(value);
  }

  private static BigDecimal sum(List<Tick> ticks, Function<Tick, BigDecimal> amount) {
    return ticks.stream().map(amount).reduce(BigDecimal::add).orElse(null);
  }

  private static Double quotient(BigDecimal dividend, BigDecimal divisor) {
    return divisor == null || divisor.signum() == 0
        ? null
        : dividend.divide(divisor, DIGITS).doubleValue();
  }

  @Test
  void statisticsFollowTheUsualColumnsAndFillLikeThem() {
    try (Wick wick = Wick.open(folder)) {
      Table table = wick.table("t");
      table.append(
          new Ticks("bid", "ask")
              .add(Instant.EPOCH, "A", 1.1, 1.3)
              .add(Instant.ofEpochSecond(2), "A", 1.2, 1.3));
      List<Statistic> more =
          List.of(Statistic.of("wide", MAX, "spread"), Statistic.of("n", COUNT, "mid"));
      BarRequest bars =
          new BarRequest(
              Interval.parse("1s"), 0, Edge.START, Fill.PREVIOUS, "mid", null, true, more, null);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      try (Result result = table.query(query(bars, "sym"), AsOf.LATEST)) {
        result.writeTo(out, Format.CSV);
      }
      assertThat(out.toString(UTF_8))
          .isEqualTo(
              """
              time,sym,open,high,low,close,volume,vwap,count,wide,n
              1970-01-01T00:00:00Z,A,1.2,1.2,1.2,1.2,,,1,0.2,1
              1970-01-01T00:00:01Z,A,1.2,1.2,1.2,1.2,,,0,0.2,0
              1970-01-01T00:00:02Z,A,1.25,1.25,1.25,1.25,,,1,0.1,1
              """);
    }
  }

  @Test
  void aMedianHoldsOnlySoManyValues() {
    try (Wick wick = Wick.open(folder)) {
      Ticks ticks = new Ticks("price");
      IntStream.range(0, 2_000).forEach(n -> ticks.add(Instant.ofEpochSecond(n), "A", 1.5));
      wick.table("t").append(ticks);
      Query query =
          query(BarRequest.of(null, Fill.NONE, List.of(Statistic.of("m", MEDIAN, "price"))), "sym");
      assertThatThrownBy(
              () -> {
                try (Answer answer =
                    TableQueries.answer(
                        wick.table("t").describe(AsOf.LATEST),
                        query,
                        new Resources(1, 1 << 16, 16_000))) {
                  Values.of(answer.rows());
                }
              })
          .hasMessageContaining("more than the 1,000 values");
    }
  }
}
