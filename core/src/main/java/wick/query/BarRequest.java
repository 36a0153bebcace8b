package wick.query;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.bars.Fill;
import wick.bars.Statistic;
import wick.bars.WindowRule;
import wick.data.Edge;
import wick.data.Interval;

/// The bars that a query asks for.
///
/// @param every null for one bar over the whole selection
/// @param offsetNanos when each day starts on the wall clock, where there is no session
/// @param price `bid`, `ask`, `mid` or a column; null for `price`, or else `bid`
/// @param size a column; null for `size`
/// @param candles whether bars have their usual columns, and so take only ticks with a price
/// @param statistics further columns, which may also be of `mid` and `spread`
/// @param windows cuts time in place of `every` and `offsetNanos`, if it is not null
public record BarRequest(
    @Nullable Interval every,
    long offsetNanos,
    Edge label,
    Fill fill,
    @Nullable String price,
    @Nullable String size,
    boolean candles,
    List<Statistic> statistics,
    @Nullable WindowRule windows) {
  /// The usual bars.
  public BarRequest(
      @Nullable Interval every,
      long offsetNanos,
      Edge label,
      Fill fill,
      @Nullable String price,
      @Nullable String size) {
    this(every, offsetNanos, label, fill, price, size, true, List.of(), null);
  }

  public BarRequest labelled(Edge edge) {
    return new BarRequest(
        every, offsetNanos, edge, fill, price, size, candles, statistics, windows);
  }

  public BarRequest cutBy(@Nullable WindowRule rule) {
    return new BarRequest(every, offsetNanos, label, fill, price, size, candles, statistics, rule);
  }

  /// Bars with these columns alone, labelled by their start.
  public static BarRequest of(@Nullable Interval every, Fill fill, List<Statistic> statistics) {
    return new BarRequest(every, 0, Edge.START, fill, null, null, false, statistics, null);
  }
}
