package wick.server.gateway;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import wick.bars.Statistic;
import wick.bars.Statistic.Function;
import wick.data.Interval;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.options.Values;
import wick.read.layout.Headers;
import wick.store.TableForm;

/// Reads the keys that only getStats has.
final class Analytics {
  private static final String KEY = "analytics";
  private static final int MOST = 200;

  /// By their names in q.
  private static final Map<String, Function> FUNCTIONS =
      Map.of(
          "first",
          Function.FIRST,
          "last",
          Function.LAST,
          "min",
          Function.MIN,
          "max",
          Function.MAX,
          "avg",
          Function.AVG,
          "med",
          Function.MEDIAN,
          "sum",
          Function.SUM,
          "count",
          Function.COUNT,
          "wavg",
          Function.AVG,
          "wsum",
          Function.SUM);

  private static final Set<String> WEIGHTED = Set.of("wavg", "wsum");

  /// The named analytics, each with the roles of its columns.
  private static final Map<String, Statistic> NAMED = named();

  private enum Unit {
    MILLISECOND(Times.MILLI),
    SECOND(Times.SECOND),
    MINUTE(Times.MINUTE),
    HOUR(Times.HOUR),
    DAY(Times.DAY);

    final long nanos;

    Unit(long nanos) {
      this.nanos = nanos;
    }
  }

  private Analytics() {}

  private static Map<String, Statistic> named() {
    List<Statistic> all =
        new ArrayList<>(
            List.of(
                Statistic.of("VWAP", Function.AVG, Names.PRICE, Names.SIZE),
                Statistic.of("TWAP", Function.TIME_AVG, Names.PRICE),
                Statistic.of("turnover", Function.SUM, Names.PRICE, Names.SIZE),
                Statistic.of("return", Function.RETURN, Names.PRICE),
                Statistic.of("tradeCount", Function.COUNT, Names.PRICE),
                Statistic.of("quoteCount", Function.COUNT, Names.BID)));
    Map<String, String> roles =
        Map.of(
            "Price",
            Names.PRICE,
            "Volume",
            Names.SIZE,
            "BidPrice",
            Names.BID,
            "AskPrice",
            Names.ASK,
            "BidSize",
            Names.BID_SIZE,
            "AskSize",
            Names.ASK_SIZE,
            "MidPrice",
            "mid",
            "Spread",
            "spread");
    for (String prefix : List.of("first", "last", "min", "max", "avg", "med", "sum")) {
      Function function = requireNonNull(FUNCTIONS.get(prefix));
      roles.forEach((suffix, role) -> all.add(Statistic.of(prefix + suffix, function, role)));
    }
    return all.stream().collect(Collectors.toMap(Statistic::name, statistic -> statistic));
  }

  /// The length of a bucket, or null for one over the whole span.
  static @Nullable Interval every(Keys keys) {
    if ("tick".equals(keys.text("granularityUnit"))) {
      throw new UsageException("buckets of so many ticks are not supported", "use a unit of time");
    }
    Unit unit = keys.value("granularityUnit", Values.oneOf(Unit.class));
    long most = unit == null ? Long.MAX_VALUE : 36_500 * Times.DAY / unit.nanos;
    long count = keys.value("granularity", Values.number(1, most), 1L);
    if (unit == null && count != 1) {
      throw new UsageException("granularity has no granularityUnit", "give one, such as minute");
    }
    return unit == null ? null : Interval.ofNanos(count * unit.nanos);
  }

  /// Takes a name or a pair, a list of those, or a dictionary whose keys name the results.
  static List<Statistic> read(Keys keys, TableForm form) {
    List<Statistic> statistics = new ArrayList<>();
    switch (keys.raw(KEY)) {
      case null -> {}
      case Map<?, ?> byName ->
          byName.forEach((name, item) -> {
            Statistic one = one(item, form);
            statistics.add(new Statistic(Keys.atom(KEY, name), one.function(), one.columns()));
          });
      case List<?> list when !isPair(list) -> list.forEach(item -> statistics.add(one(item, form)));
      case Object item -> statistics.add(one(item, form));
    }
    if (statistics.isEmpty()) {
      throw Keys.missing(KEY);
    }
    if (statistics.size() > MOST) {
      throw new UsageException("there are more than " + MOST + " analytics", "ask in parts");
    }
    return statistics;
  }

  private static boolean isPair(List<?> list) {
    return !list.isEmpty() && list.getFirst() instanceof String head && FUNCTIONS.containsKey(head);
  }

  private static Statistic one(@Nullable Object item, TableForm form) {
    if (item instanceof List<?>) {
      return pair(Keys.texts(KEY, item));
    }
    String name = Keys.atom(KEY, item);
    Statistic named = NAMED.get(name);
    if (named == null) {
      throw new UsageException(
          "there is no analytic " + Text.quote(name),
          "try "
              + Text.nearest(name, NAMED.keySet(), 1).getFirst()
              + ", or a function and a column");
    }
    List<String> columns = named.columns().stream().map(role -> column(role, form)).toList();
    return new Statistic(name, named.function(), columns);
  }

  /// As in q, a weight comes before the column that it weighs.
  private static Statistic pair(List<String> parts) {
    Function function = parts.isEmpty() ? null : FUNCTIONS.get(parts.getFirst());
    if (function == null
        || parts.size() != (WEIGHTED.contains(parts.getFirst()) ? 3 : 2)
        || parts.contains("")) {
      throw new UsageException(
          KEY + " cannot work out " + Text.quote(String.join(" ", parts)),
          "give first, last, min, max, avg, med, sum or count with a column,"
              + " or wavg or wsum with a weight and a column");
    }
    String column = parts.getLast();
    String name = parts.getFirst() + Character.toUpperCase(column.charAt(0)) + column.substring(1);
    return new Statistic(name, function, parts.subList(1, parts.size()).reversed());
  }

  /// Where the table has no such column, the role itself is left for the query to refuse.
  private static String column(String role, TableForm form) {
    Schema columns = form.shown();
    String set =
        role.equals(Names.PRICE) ? form.price() : role.equals(Names.SIZE) ? form.size() : null;
    // A table of quotes makes its bars of bids, but those are no trades.
    return set != null && !set.equals(Headers.withRole(Names.BID, columns))
        ? set
        : requireNonNullElse(Headers.withRole(role, columns), role);
  }
}
