package wick.flux.value;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;

/// Calendar months and a fixed time. Both have the same sign.
public record FluxDuration(long months, long nanos) {
  public static final FluxDuration ZERO = new FluxDuration(0, 0);

  /// The value of `inf`.
  public static final FluxDuration INFINITE = new FluxDuration(0, Long.MAX_VALUE);

  private static final long MEAN_MONTH = 2_629_800 * Times.SECOND;
  private static final List<String> UNITS = List.of("w", "d", "h", "m", "s", "ms", "us", "ns");
  private static final long[] UNIT_NANOS = {
    7 * Times.DAY, Times.DAY, Times.HOUR, Times.MINUTE, Times.SECOND, Times.MILLI, Times.MICRO, 1
  };

  public static FluxDuration ofNanos(long nanos) {
    return new FluxDuration(0, nanos);
  }

  /// Reads `1h30m` or `-2mo`.
  public static FluxDuration parse(String text) {
    boolean negative = text.startsWith("-");
    long months = 0;
    long nanos = 0;
    int at = negative ? 1 : 0;
    try {
      do {
        int digits = at;
        while (at < text.length() && Character.isDigit(text.charAt(at))) {
          at++;
        }
        long count = Long.parseLong(text, digits, at, 10);
        int letters = at;
        while (at < text.length() && !Character.isDigit(text.charAt(at))) {
          at++;
        }
        String unit = text.substring(letters, at).replace('µ', 'u');
        if (unit.equals("y") || unit.equals("mo")) {
          months = Math.addExact(months, Math.multiplyExact(count, unit.equals("y") ? 12 : 1));
        } else if (UNITS.contains(unit)) {
          nanos = Math.addExact(nanos, Math.multiplyExact(count, UNIT_NANOS[UNITS.indexOf(unit)]));
        } else {
          throw notADuration(text);
        }
      } while (at < text.length());
    } catch (NumberFormatException | ArithmeticException _) {
      throw notADuration(text);
    }
    return negative ? new FluxDuration(-months, -nanos) : new FluxDuration(months, nanos);
  }

  private static UsageException notADuration(String text) {
    return new UsageException(
        Text.quote(text) + " is not a duration",
        "write whole numbers of y, mo, w, d, h, m, s, ms, us or ns, such as 1h30m, under 292 years");
  }

  public FluxDuration negated() {
    return new FluxDuration(-months, -nanos);
  }

  public boolean isNegative() {
    return months < 0 || nanos < 0;
  }

  /// The length with a month as 30.4375 days, held to what a long can count.
  public long roughNanos() {
    long most = Long.MAX_VALUE / MEAN_MONTH;
    return saturatedSum(Math.clamp(months, -most, most) * MEAN_MONTH, nanos);
  }

  /// The time this much later by the clocks of `zone`. The 31st becomes the last of a short month.
  public long addTo(long time, Zone zone) {
    long wall = zone.wall(time);
    if (months != 0) {
      LocalDateTime moved = Times.toWall(wall).plusMonths(Math.clamp(months, -12_000, 12_000));
      wall = Times.of(moved.toInstant(ZoneOffset.UTC));
    }
    wall = saturatedSum(wall, nanos);
    return zone.isUtc() ? wall : zone.firstAt(Math.clamp(wall, Times.MIN, Times.MAX));
  }

  /// A sum that stops at the ends of time, and so is never [LongColumn#NULL].
  public static long saturatedSum(long a, long b) {
    long sum = a + b;
    if (((a ^ sum) & (b ^ sum)) < 0) {
      return a < 0 ? -Long.MAX_VALUE : Long.MAX_VALUE;
    }
    return Math.max(sum, -Long.MAX_VALUE);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(isNegative() ? "-" : "");
    append(text, Math.abs(months) / 12, "y");
    append(text, Math.abs(months) % 12, "mo");
    long rest = Math.abs(nanos);
    for (int unit = 0; unit < UNIT_NANOS.length; unit++) {
      append(text, rest / UNIT_NANOS[unit], UNITS.get(unit));
      rest %= UNIT_NANOS[unit];
    }
    return text.isEmpty() ? "0ns" : text.toString();
  }

  private static void append(StringBuilder text, long count, String unit) {
    if (count != 0) {
      text.append(count).append(unit);
    }
  }
}
