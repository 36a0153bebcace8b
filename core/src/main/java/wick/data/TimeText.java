package wick.data;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads a date and time in any usual spelling. Plain and lenient; the fast reader learns from it.
///
/// ```
/// 2024-05-14T13:45:07.120Z    20240514 134507120      2024.05.14D13:45:07.120000000
/// 14.05.2024 13:45 GMT+0300   5/14/24 1:45:07 PM      Tue, 14 May 2024 13:45:07 -04:00
/// ```
public final class TimeText {
  /// The offset of a time that names none.
  public static final long NO_OFFSET = Long.MIN_VALUE;

  /// What a text said. Its 24-hour clock is `[clockStart, clockEnd)`, or both are -1.
  ///
  /// @param wall the time as written, counted as if in UTC
  /// @param offset nanoseconds ahead of UTC, or [#NO_OFFSET]
  public record Parsed(long wall, long offset, boolean hasClock, int clockStart, int clockEnd) {}

  private static final List<String> MONTHS =
      List.of(
          "january february march april may june july august september october november december"
              .split(" ", -1));
  private static final List<String> WEEKDAYS =
      List.of("monday tuesday wednesday thursday friday saturday sunday".split(" ", -1));
  private static final long BAD = LongColumn.NULL;

  private final String text;
  private int at;

  private TimeText(String text) {
    this.text = text;
  }

  /// Null if `text` is not a time from 1678 to 2261, or is one only in an order other than `order`.
  public static @Nullable Parsed parse(String text, DateOrder order) {
    return new TimeText(text).dateAndTime(order);
  }

  /// Whether `text` is a time of day alone, written with colons.
  public static boolean isClock(String text) {
    return text.indexOf(':') > 0 && parse("20000101 " + text, DateOrder.YMD) != null;
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private @Nullable Parsed dateAndTime(DateOrder order) {
    long midnight = date(order);
    if (midnight == BAD) {
      return null;
    }
    if (at == text.length()) {
      return new Parsed(midnight, NO_OFFSET, false, -1, -1);
    }
    // q lets a timestamp stop after its D, or after its hour.
    if (peek() == 'D' && text.length() - at <= 3) {
      at++;
      int hour = at == text.length() ? 0 : upTo(2);
      return hour < 0 || hour > 23 || at < text.length()
          ? null
          : new Parsed(midnight + hour * Times.HOUR, NO_OFFSET, true, -1, -1);
    }
    boolean runOn = at == 8 && isDigit(peek());
    if (!runOn && !take("TtD_-:,") && !Character.isSpaceChar(peek())) {
      return null;
    }
    skipSpaces();
    int clockStart = at;
    long clock = clock(runOn);
    int clockEnd = at;
    skipSpaces();
    boolean morning = takeWord("am");
    if (morning || takeWord("pm")) {
      if (clock < Times.HOUR || clock >= 13 * Times.HOUR) {
        return null;
      }
      clock = clock % (12 * Times.HOUR) + (morning ? 0 : 12 * Times.HOUR);
      clockStart = clockEnd = -1;
      skipSpaces();
    }
    boolean zoned = at < text.length();
    long offset = zoned ? offset() : NO_OFFSET;
    return clock == BAD || (zoned && offset == BAD) || at < text.length()
        ? null
        : new Parsed(midnight + clock, offset, true, clockStart, clockEnd);
  }

  private long date(DateOrder order) {
    if (name(WEEKDAYS) > 0) {
      take(",");
      skipSpaces();
    }
    if (digitsAhead() >= 8) {
      return midnight(number(4), number(2), number(2));
    }
    int leadingMonth = name(MONTHS);
    if (leadingMonth > 0) {
      int day = take(" -/.") ? upTo(2) : -1;
      boolean separated = take(",-/.");
      return take(" ") || separated ? midnight(year(), leadingMonth, day) : BAD;
    }
    boolean yearFirst = digitsAhead() == 4;
    int first = upTo(yearFirst ? 4 : 2);
    char separator = peek();
    boolean separated = take("-/. ");
    int namedMonth = name(MONTHS);
    if (namedMonth > 0) {
      take("-/. ");
      return yearFirst ? midnight(first, namedMonth, upTo(2)) : midnight(year(), namedMonth, first);
    }
    int second = upTo(2);
    if (!separated || separator == ' ' || first < 0 || peek() != separator) {
      return BAD;
    }
    at++;
    if (yearFirst) {
      return midnight(first, second, upTo(2));
    }
    return switch (order) {
      case DMY -> midnight(year(), second, first);
      case MDY -> midnight(year(), first, second);
      case YMD -> midnight(century(first), second, upTo(2));
    };
  }

  private int year() {
    int digits = digitsAhead();
    return digits == 4 ? number(4) : digits == 2 ? century(number(2)) : -1;
  }

  /// POSIX's rule for two-digit years.
  private static int century(int year) {
    return year + (year < 69 ? 2000 : 1900);
  }

  private static long midnight(int year, int month, int day) {
    boolean exists =
        year > 0 && month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);
    return exists ? Times.of(LocalDate.of(year, month, day)) : BAD;
  }

  private long clock(boolean runOn) {
    int digits = digitsAhead();
    int hour;
    int minute;
    int second = 0;
    long fraction = 0;
    if (digits == 5 || digits == 6 || digits == 9 || (digits == 4 && runOn)) {
      hour = number(digits == 5 ? 1 : 2);
      minute = number(2);
      second = digits == 4 ? 0 : number(2);
      // NinjaTrader puts a space before its fraction.
      boolean marked = digits == 9 || (isDigit(peekAfter()) && take("., "));
      fraction = marked ? fraction() : 0;
    } else {
      hour = upTo(2);
      minute = take(":") ? upTo(2) : -1;
      if (take(":")) {
        second = upTo(2);
        fraction = take(".,:") ? fraction() : 0;
      }
    }
    return (hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59 || fraction < 0
        ? BAD
        : hour * Times.HOUR + minute * Times.MINUTE + second * Times.SECOND + fraction;
  }

  /// Negative if there is none, or if it is finer than a nanosecond: times are never rounded.
  private long fraction() {
    int digits = Math.min(digitsAhead(), 9);
    long nanos = number(digits) * Decimals.powerOfTen(9 - digits);
    while (peek() == '0') {
      at++;
    }
    return digits == 0 || isDigit(peek()) ? -1 : nanos;
  }

  private long offset() {
    if (take("Zz") || ((takeWord("utc") || takeWord("gmt")) && at == text.length())) {
      return 0;
    }
    int sign = peek() == '+' ? 1 : -1;
    if (!take("+-−")) {
      return BAD;
    }
    int hours = digitsAhead() == 4 ? number(2) : upTo(2);
    int minutes = take(":") || isDigit(peek()) ? upTo(2) : 0;
    int seconds = take(":") ? upTo(2) : 0;
    if (peek() == '[' && text.endsWith("]")) {
      at = text.length(); // Java's zone name adds nothing to the offset.
    }
    return (hours | minutes | seconds) < 0 || hours > 18 || minutes > 59 || seconds > 59
        ? BAD
        : sign * (hours * Times.HOUR + minutes * Times.MINUTE + seconds * Times.SECOND);
  }

  /// Takes one of `names`, or its first three letters or more. Returns its place from 1, or 0.
  private int name(List<String> names) {
    int end = at;
    while (end < text.length() && Character.isLetter(text.charAt(end))) {
      end++;
    }
    for (int index = 0; end - at >= 3 && index < names.size(); index++) {
      if (names.get(index).regionMatches(true, 0, text, at, end - at)) {
        at = end;
        return index + 1;
      }
    }
    return 0;
  }

  /// The number that comes next, or -1 unless it has from one to `most` digits.
  private int upTo(int most) {
    int digits = digitsAhead();
    return digits == 0 || digits > most ? -1 : number(digits);
  }

  private int number(int digits) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
      value = 10 * value + text.charAt(at++) - '0';
    }
    return value;
  }

  private int digitsAhead() {
    int end = at;
    while (end < text.length() && isDigit(text.charAt(end))) {
      end++;
    }
    return end - at;
  }

  private boolean take(String anyOf) {
    boolean found = anyOf.indexOf(peek()) >= 0;
    at += found ? 1 : 0;
    return found;
  }

  private boolean takeWord(String word) {
    boolean found = text.regionMatches(true, at, word, 0, word.length());
    at += found ? word.length() : 0;
    return found;
  }

  private void skipSpaces() {
    while (Character.isSpaceChar(peek())) {
      at++;
    }
  }

  private char peek() {
    return at < text.length() ? text.charAt(at) : 0;
  }

  private char peekAfter() {
    return at + 1 < text.length() ? text.charAt(at + 1) : 0;
  }
}
