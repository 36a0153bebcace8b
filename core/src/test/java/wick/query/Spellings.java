package wick.query;

import static java.util.stream.Collectors.joining;
import static wick.testing.Seeds.pick;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import wick.data.Times;
import wick.testing.ClockChanges;

/// The many ways to write a time or a number.
final class Spellings {
  /// A pattern, and the nanoseconds in the finest unit that it shows.
  record TimePattern(DateTimeFormatter format, long grain, boolean hasOffset) {
    TimePattern(String pattern, long grain) {
      this(DateTimeFormatter.ofPattern(pattern, Locale.US), grain, pattern.matches(".*[Xx]"));
    }

    Instant cut(Instant time) {
      return time.minusNanos(Math.floorMod(ClockChanges.nanos(time), grain));
    }

    String write(Random random, Instant time) {
      int minutes =
          hasOffset && random.nextInt(8) == 0 ? 15 * random.nextInt(-48, 56) : hasOffset ? 60 : 0;
      return format.format(time.atOffset(ZoneOffset.ofTotalSeconds(60 * minutes)));
    }
  }

  /// Each has its first space between the date and the clock.
  static final TimePattern[] SPACED = {
    new TimePattern("uuuu-MM-dd HH:mm", Times.MINUTE),
    new TimePattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Times.MICRO),
    new TimePattern("uuuu/M/d H:mm:ss", Times.SECOND),
    new TimePattern("uuuuMMdd HH:mm:ss.SSS", Times.MILLI),
    new TimePattern("uuuu.MM.dd HH:mm:ss.SSSSSSSSS", 1),
    new TimePattern("uuuu-MM-dd HH:mm:ss.Sxxx", 100 * Times.MILLI)
  };

  static final TimePattern[] OTHERS = {
    new TimePattern("uuuu-MM-dd'T'HH:mm:ssXXX", Times.SECOND),
    new TimePattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSSXX", 1),
    new TimePattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSS'Z'", 10),
    new TimePattern("uuuu.MM.dd'D'HH:mm:ss.SSSSSSSSS", 1),
    new TimePattern("uuuuMMdd-HH:mm:ss.SSS", Times.MILLI),
    new TimePattern("uuuuMMdd HHmmssSSS", Times.MILLI),
    new TimePattern("uuuuMMdd HHmmss SSSSSSS", 100),
    new TimePattern("uuuuMMddHHmmss", Times.SECOND),
    new TimePattern("uuuuMMddHHmmssSSS", Times.MILLI),
    new TimePattern("uuuu-MM-dd h:mm:ss a", Times.SECOND),
    new TimePattern("dd MMM uuuu HH:mm:ss 'GMT'xx", Times.SECOND)
  };

  private Spellings() {}

  static TimePattern timePattern(Random random) {
    return pick(random, random.nextBoolean() ? SPACED : OTHERS);
  }

  /// A number that `Double.parseDouble` reads.
  static String number(Random random) {
    String sign = pick(random, "", "", "", "", "-", "+");
    String whole = digits(random, pick(random, 1, 1, 2, 3, 5, 7, 8, 9, 15, 16, 17, 21));
    String fraction = digits(random, pick(random, 1, 2, 2, 4, 5, 7, 8, 9, 14, 19, 25));
    return switch (random.nextInt(9)) {
      case 0, 1 -> sign + whole;
      case 2 -> sign + whole + "." + fraction + "0".repeat(random.nextInt(22));
      case 3 -> sign + whole + "." + fraction + pick(random, "e", "E-", "e+") + random.nextInt(250);
      case 4 ->
          sign + pick(random, "." + fraction, whole + ".", "0.0", "0." + "0".repeat(9) + fraction);
      default -> sign + whole + "." + fraction;
    };
  }

  /// The text with one character changed, added or dropped.
  static String nearMiss(Random random, String text) {
    int at = random.nextInt(text.length());
    String put = pick(random, "", "0", "6", "9", "/", ":", ".", "-", "+", " ", "e", "Z", "é");
    return text.substring(0, at) + put + text.substring(at + random.nextInt(2));
  }

  private static String digits(Random random, int count) {
    return random.ints(count, 0, 10).mapToObj(Integer::toString).collect(joining());
  }
}
