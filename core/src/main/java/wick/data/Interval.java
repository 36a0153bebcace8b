package wick.data;

import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The length of a bar: a fixed time under a day, or a number of calendar days, weeks or months.
public record Interval(long count, Unit unit) {
  /// What an interval counts.
  public enum Unit {
    NANOS,
    DAYS,
    WEEKS,
    MONTHS
  }

  private static final String EXAMPLES = "write a length such as 250ms, 1s, 5m, 1h, 1d, 1w or 1mo";
  private static final long MAX_DAYS = 36_600;

  /// Reads Wick's spellings (`5m`) and pandas' (`5min`, `5T`, `1H`, `1D`).
  public static Interval parse(String text) {
    int digits = 0;
    while (digits < text.length() && TimeText.isDigit(text.charAt(digits))) {
      digits++;
    }
    String unit = text.substring(digits).strip();
    if (unit.equals("M")) {
      throw new UsageException(
          Text.quote(text) + " could mean minutes or months", "write m for minutes, mo for months");
    }
    try {
      long count = digits == 0 ? 1 : Long.parseLong(text.substring(0, digits));
      Interval interval = count == 0 ? null : of(count, unit);
      if (interval == null) {
        throw new UsageException(Text.quote(text) + " is not a length of time", EXAMPLES);
      }
      if (interval.roughNanos() / Times.DAY <= MAX_DAYS) {
        return interval;
      }
    } catch (NumberFormatException | ArithmeticException e) {
      // Falls through: the length is too great to count.
    }
    throw new UsageException(Text.quote(text) + " is more than a hundred years", EXAMPLES);
  }

  private static @Nullable Interval of(long count, String unit) {
    // In pandas, MS is "month start" and ms is a millisecond.
    return switch (unit.equals("MS") ? "mo" : unit.toLowerCase(Locale.ROOT)) {
      case "ns", "n" -> ofNanos(count);
      case "us", "µs", "u" -> ofNanos(Math.multiplyExact(count, Times.MICRO));
      case "ms", "l" -> ofNanos(Math.multiplyExact(count, Times.MILLI));
      case "s", "sec", "second", "seconds" -> ofNanos(Math.multiplyExact(count, Times.SECOND));
      case "m", "min", "t", "minute", "minutes" -> ofNanos(Math.multiplyExact(count, Times.MINUTE));
      case "h", "hr", "hour", "hours" -> ofNanos(Math.multiplyExact(count, Times.HOUR));
      case "d", "day", "days" -> new Interval(count, Unit.DAYS);
      case "w", "week", "weeks" -> new Interval(count, Unit.WEEKS);
      case "mo", "me", "month", "months" -> new Interval(count, Unit.MONTHS);
      case "q", "qs", "qe" -> new Interval(Math.multiplyExact(count, 3), Unit.MONTHS);
      case "y", "ys", "ye", "year", "years" ->
          new Interval(Math.multiplyExact(count, 12), Unit.MONTHS);
      default -> null;
    };
  }

  /// Reads a shift of the day's start, such as `17h`, `9h30m`, `-7h` or `17:00`, as nanoseconds.
  public static long parseOffset(String text) {
    boolean signed = text.startsWith("-") || text.startsWith("+");
    String length = text.substring(signed ? 1 : 0).replaceFirst("^(\\d+):(\\d\\d)$", "$1h$2m");
    long nanos = 0;
    for (String part : length.split("(?<=\\D)(?=\\d)", -1)) {
      Interval interval = part.matches("0+\\p{Alpha}*") ? ofNanos(0) : parse(part);
      nanos += interval.roughNanos();
      if (nanos > 28 * Times.DAY) {
        throw new UsageException(
            Text.quote(text) + " is more than 28 days", "write an offset such as 17h or 9h30m");
      }
    }
    return text.startsWith("-") ? -nanos : nanos;
  }

  /// Whole days become calendar days, so `24h` is `1d`.
  public static Interval ofNanos(long nanos) {
    return nanos % Times.DAY == 0 && nanos > 0
        ? new Interval(nanos / Times.DAY, Unit.DAYS)
        : new Interval(nanos, Unit.NANOS);
  }

  /// The length, taking a day as 24 hours and a month as its mean.
  public long roughNanos() {
    return Math.multiplyExact(
        count,
        switch (unit) {
          case NANOS -> 1;
          case DAYS -> Times.DAY;
          case WEEKS -> 7 * Times.DAY;
          case MONTHS -> 2_629_746 * Times.SECOND;
        });
  }

  /// The time `steps` of this length after `time`. Days and months are those of `zone`.
  public long addTo(long time, int steps, Zone zone) {
    if (unit == Unit.NANOS) {
      return time + steps * count;
    }
    ZonedDateTime local = Times.toInstant(time).atZone(zone.id());
    ChronoUnit step =
        unit == Unit.DAYS
            ? ChronoUnit.DAYS
            : unit == Unit.WEEKS ? ChronoUnit.WEEKS : ChronoUnit.MONTHS;
    return Times.of(local.plus(steps * count, step).toInstant());
  }

  @Override
  public String toString() {
    return switch (unit) {
      case DAYS -> count + "d";
      case WEEKS -> count + "w";
      case MONTHS -> count + "mo";
      case NANOS -> {
        long[] sizes = {Times.HOUR, Times.MINUTE, Times.SECOND, Times.MILLI, Times.MICRO, 1};
        int largest = 0;
        while (count % sizes[largest] != 0) {
          largest++;
        }
        yield count / sizes[largest] + List.of("h", "m", "s", "ms", "us", "ns").get(largest);
      }
    };
  }
}
