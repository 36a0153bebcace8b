package wick.query;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import wick.bars.Fill;
import wick.data.Edge;
import wick.sort.Order;
import wick.testing.Values;

/// The bars that a query should give, worked out slowly with `BigDecimal`.
record BarModel(Query query, WindowModel windows) {
  private static final MathContext FIFTEEN_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);

  /// `ticks` are by time, then symbol, then input order.
  List<List<Object>> bars(List<Tick> ticks) {
    Map<List<String>, TreeMap<Instant, List<Tick>>> groups = new TreeMap<>(BarModel::compare);
    for (Tick tick : ticks) {
      if (price(tick) != null && windows.nextOpen(tick.time()).equals(tick.time())) {
        groups
            .computeIfAbsent(key(tick), _ -> new TreeMap<>())
            .computeIfAbsent(windows.window(tick.time()).start(), _ -> new ArrayList<>())
            .add(tick);
      }
    }
    List<List<Object>> rows = new ArrayList<>();
    groups.forEach((key, bars) -> addBars(key, bars, rows));
    if (query.order() == Order.TIME) {
      rows.sort(Comparator.comparing(row -> (Long) row.getFirst()));
    }
    return rows.stream().limit(query.limit()).toList();
  }

  private void addBars(
      List<String> key, TreeMap<Instant, List<Tick>> bars, List<List<Object>> rows) {
    Fill fill = query.bars().fill();
    Double close = null;
    for (Instant start = bars.firstKey(); start != null && !start.isAfter(bars.lastKey()); ) {
      Instant end = windows.window(windows.nextOpen(start)).end();
      List<Object> row = new ArrayList<>(key);
      row.addFirst(query.bars().label() == Edge.END ? end : start);
      List<Tick> ticks = bars.get(start);
      if (ticks == null) {
        row.addAll(Arrays.asList(close, close, close, close, BigDecimal.ZERO, null, 0L));
      } else {
        row.addAll(aggregates(ticks));
        close = fill == Fill.PREVIOUS ? price(ticks.getLast()).doubleValue() : null;
      }
      rows.add(Values.row(row.toArray()));
      start =
          fill == Fill.NONE ? bars.higherKey(start) : windows.window(windows.nextOpen(end)).start();
    }
  }

  private List<Object> aggregates(List<Tick> ticks) {
    List<Double> prices = ticks.stream().map(tick -> price(tick).doubleValue()).toList();
    List<Tick> sized = ticks.stream().filter(tick -> tick.size() != null).toList();
    BigDecimal volume = sized.stream().map(Tick::size).reduce(BigDecimal::add).orElse(null);
    BigDecimal turnover =
        sized.stream()
            .map(tick -> price(tick).multiply(tick.size()))
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    boolean divides = volume != null && volume.signum() != 0;
    return Arrays.asList(
        prices.getFirst(),
        Collections.max(prices),
        Collections.min(prices),
        prices.getLast(),
        volume,
        divides ? turnover.divide(volume, FIFTEEN_DIGITS).doubleValue() : null,
        (long) ticks.size());
  }

  private BigDecimal price(Tick tick) {
    return switch (query.bars().price()) {
      case "price" -> tick.price();
      case "bid" -> tick.bid();
      case "ask" -> tick.ask();
      // A mid is a price, and so a double.
      default ->
          tick.bid() == null || tick.ask() == null
              ? null
              : BigDecimal.valueOf(tick.bid().add(tick.ask()).divide(BigDecimal.TWO).doubleValue());
    };
  }

  private List<String> key(Tick tick) {
    return query.by().stream().map(name -> name.equals("sym") ? tick.sym() : tick.venue()).toList();
  }

  private static int compare(List<String> left, List<String> right) {
    return Arrays.compare(
        left.toArray(String[]::new), right.toArray(String[]::new), Tick.BYTE_ORDER);
  }
}
