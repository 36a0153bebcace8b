package wick.bars;

import java.time.LocalDate;
import wick.data.Interval;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;

/// Windows on a grid that runs from 1970 without starting afresh, as Flux's do. So weeks start on
/// Thursday, and a length need not divide a day.
///
/// The grid is on the wall clock of `zone`. A window starts when clocks first show its grid time,
/// so a repeated hour belongs to the window before it, and a skipped one may leave windows empty.
///
/// @param months the length, or 0 where `nanos` is
public record EpochWindows(long months, long nanos, long offsetMonths, long offsetNanos, Zone zone)
    implements WindowRule {
  private static final long MOST_MONTHS = 12_000;
  private static final long MEAN_MONTH = new Interval(1, Interval.Unit.MONTHS).roughNanos();

  public EpochWindows {
    if (months < 0 || nanos < 0 || (months == 0) == (nanos == 0)) {
      throw new UsageException(
          "the length of a window must be more than nothing, and cannot mix months with smaller units",
          "give one such as 5m, 1d or 3mo");
    }
    months = Math.min(months, MOST_MONTHS);
    // Only the offset's remainder moves the grid.
    if (months == 0) {
      long monthsAsNanos = firstOf(Math.clamp(offsetMonths, -3_000, 3_000));
      offsetNanos = Math.floorMod(monthsAsNanos % nanos + offsetNanos % nanos, nanos);
      offsetMonths = 0;
    } else {
      offsetMonths = Math.floorMod(offsetMonths, months);
    }
  }

  /// The number of the window that holds `time`. Each has one more than the one before.
  public long numberOf(long time) {
    long wall = sum(zone.wall(Math.clamp(time, Times.MIN, Times.MAX)), -offsetNanos);
    long number = Math.floorDiv(months == 0 ? wall : monthOf(wall) - offsetMonths, length());
    if (zone.isUtc() || time < start(number + 1)) {
      return number;
    }
    // Clocks have gone back, and the window is the last that started before they did.
    return numberOf(zone.periodStart(zone.periodOf(time)) - 1);
  }

  /// When a window starts, held to what a long can count.
  public long start(long number) {
    return after(number, 0, 0);
  }

  /// The time that is so much later than a window's start, by the wall clock.
  public long after(long number, long laterMonths, long laterNanos) {
    long wall;
    if (months == 0) {
      wall = plusMonths(sum(product(number, nanos), offsetNanos), laterMonths);
    } else {
      wall = sum(firstOf(sum(product(number, months) + offsetMonths, laterMonths)), offsetNanos);
    }
    wall = sum(wall, laterNanos);
    return zone.isUtc() || wall < Times.MIN || wall > Times.MAX ? wall : zone.firstAt(wall);
  }

  @Override
  public void locate(long time, Window out) {
    long number = numberOf(time);
    out.start = start(number);
    out.end = start(number + 1);
  }

  @Override
  public long roughNanos() {
    return months == 0 ? nanos : product(months, MEAN_MONTH);
  }

  private long length() {
    return months == 0 ? nanos : months;
  }

  private static long monthOf(long wall) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(wall, Times.DAY));
    return 12L * (date.getYear() - 1970) + date.getMonthValue() - 1;
  }

  private static long firstOf(long month) {
    return plusMonths(0, month);
  }

  private static long plusMonths(long wall, long count) {
    if (count == 0) {
      return wall;
    }
    LocalDate date =
        LocalDate.ofEpochDay(Math.floorDiv(wall, Times.DAY))
            .plusMonths(Math.clamp(count, -MOST_MONTHS, MOST_MONTHS));
    return sum(product(date.toEpochDay(), Times.DAY), Math.floorMod(wall, Times.DAY));
  }

  private static long product(long a, long b) {
    long low = a * b;
    return Math.multiplyHigh(a, b) == low >> 63 ? Math.max(low, -Long.MAX_VALUE) : end(a ^ b);
  }

  /// An end of time stays one, whatever is added.
  private static long sum(long a, long b) {
    long sum = a + b;
    boolean overflows = ((a ^ sum) & (b ^ sum)) < 0 || sum == Long.MIN_VALUE;
    return overflows || Math.abs(a) == Long.MAX_VALUE ? end(a) : sum;
  }

  private static long end(long sign) {
    return sign < 0 ? -Long.MAX_VALUE : Long.MAX_VALUE;
  }
}
