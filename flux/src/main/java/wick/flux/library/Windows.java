package wick.flux.library;

import java.util.stream.LongStream;
import wick.bars.EpochWindows;
import wick.data.Batch;
import wick.data.LongColumn;
import wick.data.Times;
import wick.data.Zone;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.Step;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxLimits;

/// The numbered windows that reach into some bounds. Each runs from a point of the grid for a
/// period, or up to that point if the period is negative, so they may overlap or leave gaps.
final class Windows {
  /// More than calendars and clocks can make a period differ from its rough length.
  private static final long SLACK = 7 * Times.DAY;

  private final EpochWindows grid;
  private final FluxDuration period;
  private final boolean tiles;
  private final Step.Range bounds;
  private final long first;
  private final long last;

  /// Takes rows `[from, to)` of a batch, which are all in one window.
  interface Sink {
    void accept(long window, Batch batch, int from, int to);
  }

  Windows(
      FluxDuration every, FluxDuration period, FluxDuration offset, Zone zone, Step.Range bounds) {
    this.grid =
        new EpochWindows(every.months(), every.nanos(), offset.months(), offset.nanos(), zone);
    this.period = period;
    this.tiles = period.equals(every);
    this.bounds = bounds;
    this.first = lastEndedBy(bounds.start()) + 1;
    this.last = bounds.start() < bounds.stop() ? lastStartedBy(bounds.stop() - 1) : first - 1;
  }

  Step.Range bounds() {
    return bounds;
  }

  /// All the windows' numbers. Refuses if they are too many.
  LongStream all() {
    FluxLimits.checkWindows(count(first, last));
    // A window in an hour that clocks skip has no length.
    return LongStream.rangeClosed(first, last).filter(window -> start(window) < stop(window));
  }

  /// Clipped to the bounds.
  long start(long window) {
    return Math.max(bounds.start(), wholeStart(window));
  }

  /// Clipped to the bounds.
  long stop(long window) {
    return Math.min(bounds.stop(), wholeStop(window));
  }

  /// Gives each row, in any order of time, to the windows that it is in.
  void cut(FluxTable table, String timeColumn, Allowance allowance, Sink sink) {
    Tables.requireTime(table.head(), timeColumn);
    long calls = 0;
    for (Batch batch; (batch = table.next()) != null; ) {
      long[] times = Tables.times(table.head(), batch, timeColumn);
      for (int from = 0, to; from < batch.rows(); from = to) {
        to = from + 1;
        if (times[from] == LongColumn.NULL) {
          continue;
        }
        long oldest = lastEndedBy(times[from]) + 1;
        long newest = lastStartedBy(times[from]);
        long since = Math.max(wholeStart(newest), wholeStop(oldest - 1));
        long until = Math.min(wholeStart(newest + 1), wholeStop(oldest));
        while (to < batch.rows() && times[to] >= since && times[to] < until) {
          to++;
        }
        oldest = Math.max(oldest, first);
        newest = Math.min(newest, last);
        FluxLimits.checkWindows(count(oldest, newest));
        for (long window = oldest; window <= newest; window++) {
          sink.accept(window, batch, from, to);
          if (++calls % 1_024 == 0) {
            allowance.checkpoint();
          }
        }
      }
    }
  }

  private static long count(long oldest, long newest) {
    return FluxDuration.saturatedSum(newest, 1 - oldest);
  }

  private long wholeStart(long window) {
    return period.isNegative() ? farEdge(window) : grid.start(window);
  }

  private long wholeStop(long window) {
    return period.isNegative() ? grid.start(window) : farEdge(window);
  }

  private long lastStartedBy(long time) {
    return period.isNegative() ? lastFarEdgeBy(time) : grid.numberOf(time);
  }

  private long lastEndedBy(long time) {
    return period.isNegative() ? grid.numberOf(time) : lastFarEdgeBy(time);
  }

  /// The edge that is a period away from the grid.
  private long farEdge(long window) {
    return tiles ? grid.start(window + 1) : grid.after(window, period.months(), period.nanos());
  }

  private long lastFarEdgeBy(long time) {
    if (tiles) {
      return grid.numberOf(time) - 1;
    }
    long near = FluxDuration.saturatedSum(time, -period.roughNanos());
    long low = grid.numberOf(FluxDuration.saturatedSum(near, -SLACK)) - 1;
    long high = grid.numberOf(FluxDuration.saturatedSum(near, SLACK));
    while (low < high) {
      long middle = high - (high - low) / 2;
      if (farEdge(middle) <= time) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
