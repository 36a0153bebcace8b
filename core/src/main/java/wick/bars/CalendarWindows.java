package wick.bars;

import java.time.LocalDate;
import wick.data.Interval;
import wick.data.Times;
import wick.data.WickException;
import wick.data.Zone;

/// Windows of whole days, weeks or months, each running from one local start to the next.
///
/// They are numbered from the first start in 1970. Weeks start on Monday.
record CalendarWindows(Interval every, Zone zone, long offsetNanos) implements WindowRule {
  private static final int FIRST_MONDAY = 4;

  /// The days whose midnight, give or take an offset, a long can hold.
  private static final long MAX_DAY = Long.MAX_VALUE / Times.DAY - 40;

  @Override
  public void locate(long time, Window out) {
    long number = numberOf(Math.floorDiv(zone.wall(time) - offsetNanos, Times.DAY));
    // When clocks go back over a start, the wall clock alone points to the window before.
    while (time >= (out.end = start(number + 1))) {
      number++;
    }
    out.start = start(number);
  }

  private long numberOf(long day) {
    if (every.unit() == Interval.Unit.MONTHS) {
      LocalDate date = LocalDate.ofEpochDay(day);
      return Math.floorDiv(12L * (date.getYear() - 1970) + date.getMonthValue() - 1, every.count());
    }
    return every.unit() == Interval.Unit.WEEKS
        ? Math.floorDiv(day - FIRST_MONDAY, 7 * every.count())
        : Math.floorDiv(day, every.count());
  }

  private long start(long number) {
    long units = number * every.count();
    long day =
        switch (every.unit()) {
          case MONTHS -> LocalDate.EPOCH.plusMonths(units).toEpochDay();
          case WEEKS -> FIRST_MONDAY + 7 * units;
          case DAYS, NANOS -> units;
        };
    if (Math.abs(day) > MAX_DAY) {
      throw new WickException(
          "a bar of " + every + " would reach past the years 1678 to 2261", "ask for shorter bars");
    }
    return zone.firstAt(day * Times.DAY + offsetNanos);
  }

  @Override
  public long roughNanos() {
    return every.roughNanos();
  }
}
