package wick.bars;

import wick.data.Interval;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;

/// Cuts time into the windows of bars. Immutable.
public interface WindowRule {
  /// Sets `out` to the window that holds `time`.
  void locate(long time, Window out);

  /// The start of the window after this one.
  default long nextStart(Window window) {
    return window.end;
  }

  /// About how far apart windows start, on average.
  long roughNanos();

  /// Bars of length `every` on the wall clock of `zone`, where each day starts at `offsetNanos`.
  static WindowRule of(Interval every, Zone zone, long offsetNanos) {
    if (every.unit() != Interval.Unit.NANOS) {
      return new CalendarWindows(every, zone, offsetNanos);
    }
    if (every.count() > Times.DAY) {
      throw new UsageException(
          "bars of " + every + " are longer than a day but not whole days",
          "use a number of days, such as 2d");
    }
    return new ClockWindows(every.count(), zone, offsetNanos);
  }

  /// One window for all times from `start` on.
  static WindowRule whole(long start) {
    return new WindowRule() {
      @Override
      public void locate(long time, Window out) {
        out.start = start;
        out.end = Times.MAX + 1;
      }

      @Override
      public long roughNanos() {
        return Long.MAX_VALUE;
      }
    };
  }
}
