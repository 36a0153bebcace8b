package wick.server.kdb.text;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.Times;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QKind;
import wick.server.kdb.wire.Qs;

/// Reads one of q's literals that start with a digit.
final class Numbers {
  private static final String DAY = "(\\d{4})\\.(\\d\\d)\\.(\\d\\d)";
  private static final Pattern DATE = Pattern.compile(DAY + "(?:[DT](.*))?");
  private static final Pattern MONTH = Pattern.compile("(\\d{4})\\.(\\d\\d)m");
  private static final Pattern SPAN = Pattern.compile("(\\d+)D(.*)");
  private static final Pattern CLOCK =
      Pattern.compile("(\\d\\d)(?::([0-5]\\d)(?::([0-5]\\d)(?:\\.(\\d{0,9}))?)?)?");
  private static final Pattern SPECIAL = Pattern.compile("0([NWnw])([a-z]?)");
  private static final Pattern WHOLE = Pattern.compile("(\\d+)([hij]?)");
  private static final Pattern DECIMAL = Pattern.compile("([\\d.]+(?:e[-+]?\\d+)?)([ef]?)");

  /// The letter of each of [#KINDS].
  private static final String LETTERS = "hijefpmdznuvt";

  private static final List<QKind> KINDS =
      Stream.of(QKind.values())
          .dropWhile(kind -> kind != QKind.SHORT)
          .filter(kind -> kind != QKind.CHAR && kind != QKind.SYMBOL)
          .toList();

  private Numbers() {}

  /// Throws what the JDK's own parsers do.
  static Q.Atom parse(String token) {
    boolean negative = token.startsWith("-");
    Q.Atom atom = unsigned(negative ? token.substring(1) : token);
    if (!negative) {
      return atom;
    }
    return atom.value() instanceof DoubleColumn number
        ? floating(atom.kind(), -number.values()[0])
        : Qs.atom(atom.kind(), -((LongColumn) atom.value()).values()[0]);
  }

  private static Q.Atom unsigned(String token) {
    Matcher parts = WHOLE.matcher(token);
    if (parts.matches()) {
      return whole(kind(parts.group(2), QKind.LONG), Long.parseLong(parts.group(1)));
    }
    if (parts.usePattern(DATE).matches()) {
      long day =
          LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3)).toEpochDay()
              - QKind.EPOCH_DAY;
      return parts.group(4) == null
          ? whole(QKind.DATE, day)
          : whole(QKind.TIMESTAMP, nanos(day, parts.group(4)));
    }
    if (parts.usePattern(MONTH).matches()) {
      YearMonth month = YearMonth.of(number(parts, 1), number(parts, 2));
      return whole(QKind.MONTH, YearMonth.of(2000, 1).until(month, ChronoUnit.MONTHS));
    }
    if (parts.usePattern(SPAN).matches()) {
      return whole(QKind.TIMESPAN, nanos(number(parts, 1), parts.group(2)));
    }
    if (parts.usePattern(SPECIAL).matches()) {
      return special(parts.group(1).charAt(0), parts.group(2));
    }
    if (parts.usePattern(DECIMAL).matches()) {
      return floating(kind(parts.group(2), QKind.FLOAT), Double.parseDouble(parts.group(1)));
    }
    return timeOfDay(token);
  }

  private static Q.Atom special(char letter, String suffix) {
    QKind kind = kind(suffix, Character.isLowerCase(letter) ? QKind.FLOAT : QKind.LONG);
    boolean isNull = Character.toUpperCase(letter) == 'N';
    return kind.isFloating()
        ? floating(kind, isNull ? Double.NaN : Double.POSITIVE_INFINITY)
        : Qs.atom(kind, isNull ? LongColumn.NULL : kind.infinity());
  }

  /// Its type goes by how much of it is written.
  private static Q.Atom timeOfDay(String token) {
    long nanos = nanos(0, token);
    if (token.length() <= "00:00".length()) {
      return whole(QKind.MINUTE, nanos / Times.MINUTE);
    }
    if (token.length() == "00:00:00".length()) {
      return whole(QKind.SECOND, nanos / Times.SECOND);
    }
    return token.length() <= "00:00:00.000".length()
        ? whole(QKind.TIME, nanos / Times.MILLI)
        : whole(QKind.TIMESPAN, nanos);
  }

  private static long nanos(long days, String clock) {
    Matcher parts = CLOCK.matcher(clock.isEmpty() ? "00" : clock);
    if (!parts.matches()) {
      throw new IllegalArgumentException(clock);
    }
    String fraction = (requireNonNullElse(parts.group(4), "") + "0".repeat(9)).substring(0, 9);
    return Math.addExact(
        Math.multiplyExact(days, Times.DAY),
        number(parts, 1) * Times.HOUR
            + number(parts, 2) * Times.MINUTE
            + number(parts, 3) * Times.SECOND
            + Long.parseLong(fraction));
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(requireNonNullElse(parts.group(group), "0"));
  }

  private static QKind kind(String suffix, QKind otherwise) {
    if (!LETTERS.contains(suffix)) {
      throw new IllegalArgumentException(suffix);
    }
    return suffix.isEmpty() ? otherwise : KINDS.get(LETTERS.indexOf(suffix));
  }

  private static Q.Atom whole(QKind kind, long value) {
    if (value > kind.infinity()) {
      throw new ArithmeticException(kind.toString());
    }
    return Qs.atom(kind, value);
  }

  private static Q.Atom floating(QKind kind, double value) {
    return new Q.Atom(kind, new DoubleColumn(kind == QKind.REAL ? (float) value : value));
  }
}
