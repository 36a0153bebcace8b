package wick.data;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;

/// Times as nanoseconds since 1970, from the year 1678 to 2261.
public final class Times {
  public static final long MICRO = 1_000;
  public static final long MILLI = 1_000_000;
  public static final long SECOND = 1_000_000_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  /// The first time that Wick keeps.
  public static final long MIN = LocalDate.of(1678, 1, 1).toEpochDay() * DAY;

  /// The last time that Wick keeps.
  public static final long MAX = LocalDate.of(2262, 1, 1).toEpochDay() * DAY - 1;

  private Times() {}

  /// Midnight on the day, or [LongColumn#NULL] outside the years that Wick keeps.
  public static long of(LocalDate date) {
    long day = date.toEpochDay();
    return day < MIN / DAY || day > MAX / DAY ? LongColumn.NULL : day * DAY;
  }

  /// Holds instants outside the years that Wick keeps to just past their ends.
  public static long of(Instant instant) {
    long second = Math.clamp(instant.getEpochSecond(), MIN / SECOND - 1, MAX / SECOND + 1);
    return second * SECOND + instant.getNano();
  }

  public static Instant toInstant(long time) {
    return Instant.EPOCH.plusNanos(time);
  }

  /// What clocks in UTC show at `time`, or what a wall time says.
  public static LocalDateTime toWall(long time) {
    return LocalDateTime.ofInstant(toInstant(time), ZoneOffset.UTC);
  }

  /// The first row after `from`, and up to `to`, at which time goes back.
  public static int endOfRise(long[] times, int from, int to) {
    for (int row = from + 1; row < to; row++) {
      if (times[row] < times[row - 1]) {
        return row;
      }
    }
    return to;
  }

  static TimeUnit refine(TimeUnit unit, long[] times, int count) {
    TimeUnit finest = unit;
    for (int row = 0; row < count; row++) {
      finest = refine(finest, times[row]);
    }
    return finest;
  }

  /// `unit`, or the coarsest finer one in which `nanos` is whole.
  public static TimeUnit refine(TimeUnit unit, long nanos) {
    if (nanos % MILLI == 0 || nanos == LongColumn.NULL || unit == TimeUnit.NANOSECONDS) {
      return unit;
    }
    return nanos % MICRO == 0 ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS;
  }
}
