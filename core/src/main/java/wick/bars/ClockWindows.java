package wick.bars;

import wick.data.Times;
import wick.data.Zone;

/// Windows shorter than a day, on a grid of the wall clock that starts afresh each day.
///
/// A window starts whenever clocks show a grid time, so twice in a repeated hour, and at the end of
/// a gap that skips one.
record ClockWindows(long widthNanos, Zone zone, long offsetNanos) implements WindowRule {
  @Override
  public void locate(long time, Window out) {
    int period = zone.periodOf(time);
    long sinceDayStart = sinceDayStart(time, period);
    long sinceStart = sinceDayStart % widthNanos;
    long start = time - sinceStart;
    long end = start + Math.min(widthNanos, Times.DAY - (sinceDayStart - sinceStart));
    long periodStart = zone.periodStart(period);
    long periodEnd = zone.periodEnd(period);
    if (start < periodStart) {
      start = startsAtChange(period) ? periodStart : gridFloor(periodStart - 1, period - 1);
    }
    if (end >= periodEnd) {
      end = startsAtChange(period + 1) ? periodEnd : gridCeiling(periodEnd, period + 1);
    }
    out.start = start;
    out.end = end;
  }

  /// Whether the change of clocks that opens `period` lands on a grid time, or skips one.
  private boolean startsAtChange(int period) {
    long change = zone.periodStart(period);
    long skipped = Math.max(0, zone.offset(period) - zone.offset(period - 1));
    return gridFloor(change, period) >= change - skipped;
  }

  private long gridFloor(long time, int period) {
    return time - sinceDayStart(time, period) % widthNanos;
  }

  private long gridCeiling(long time, int period) {
    long start = gridFloor(time, period);
    return start + Math.min(widthNanos, Times.DAY - sinceDayStart(start, period));
  }

  private long sinceDayStart(long time, int period) {
    return Math.floorMod(time + zone.offset(period) - offsetNanos, Times.DAY);
  }

  @Override
  public long roughNanos() {
    return widthNanos;
  }
}
