package wick.data;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reads numbers as people write them. Plain and lenient; the fast reader hands it the odd ones.
public final class NumberText {
  /// What [#parse] gives for text that is not a number, since no value is infinite.
  public static final double BAD = Double.POSITIVE_INFINITY;

  private static final Set<String> NULLS =
      Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "\\n", "0n", "<na>", "nat");

  /// The character that starts a number's fraction. The other one may group thousands.
  public enum Mark {
    POINT,
    COMMA,
    /// Not known. A point is taken as usual, and a number that a comma leaves in doubt is bad.
    UNSETTLED
  }

  private NumberText() {}

  /// Whether `text` is one of the ways to write "no value" in a column that does not hold text.
  public static boolean isNull(String text) {
    return text.length() <= 4 && NULLS.contains(text.toLowerCase(Locale.ROOT));
  }

  /// The nearest double; NaN for null; or [#BAD].
  public static double parse(String text, Mark mark) {
    if (isNull(text)) {
      return Double.NaN;
    }
    String plain = plain(text, mark);
    // Adding zero turns -0 into 0.
    double value = plain == null ? BAD : JavaDoubleParser.parseDouble(plain) + 0.0;
    return Double.isInfinite(value) ? BAD : value;
  }

  /// The 64-bit integer that prints as `text`, or else [LongColumn#NULL].
  public static long integer(String text) {
    int first = text.startsWith("-") ? 1 : 0;
    int digits = text.length() - first;
    if (digits < 1 || digits > 19 || (text.charAt(first) == '0' && text.length() > 1)) {
      return LongColumn.NULL;
    }
    for (int at = first; at < text.length(); at++) {
      if (!TimeText.isDigit(text.charAt(at))) {
        return LongColumn.NULL;
      }
    }
    long magnitude = Long.parseUnsignedLong(text, first, text.length(), 10);
    return magnitude < 0 ? LongColumn.NULL : first == 0 ? magnitude : -magnitude;
  }

  /// The 64-bit integer that `text` equals however it is written (`1,200.0`), or else
  /// [LongColumn#NULL].
  public static long whole(String text, Mark mark) {
    String plain = text.length() > 40 ? null : plain(text, mark);
    try {
      return plain == null ? LongColumn.NULL : new BigDecimal(plain).longValueExact();
    } catch (ArithmeticException e) {
      return LongColumn.NULL;
    }
  }

  /// Whether `text` is a number under either mark.
  public static boolean isNumber(String text) {
    return plain(text, Mark.POINT) != null || plain(text, Mark.COMMA) != null;
  }

  /// The one mark under which `text` is a number, or `UNSETTLED` if there is not just one.
  public static Mark markOf(String text) {
    boolean point = plain(text, Mark.POINT) != null;
    boolean comma = plain(text, Mark.COMMA) != null;
    return point == comma ? Mark.UNSETTLED : point ? Mark.POINT : Mark.COMMA;
  }

  /// The number as Java writes them, with a point and no groups, or null if it is not one.
  public static @Nullable String plain(String text, Mark mark) {
    if (mark == Mark.UNSETTLED) {
      return text.indexOf(',') < 0 || markOf(text) == Mark.POINT ? plain(text, Mark.POINT) : null;
    }
    char decimal = mark == Mark.COMMA ? ',' : '.';
    StringBuilder out = new StringBuilder(text.length());
    int at = sign(text, 0, out);
    int wholeStart = at;
    at = digits(text, at, out);
    boolean mayGroup = at > wholeStart && at - wholeStart <= 3 && text.charAt(wholeStart) != '0';
    while (mayGroup && at < text.length() && isGroupMark(text.charAt(at), decimal)) {
      int end = digits(text, at + 1, out);
      if (end != at + 4) {
        return null;
      }
      at = end;
    }
    boolean hasDigits = at > wholeStart;
    if (at < text.length() && text.charAt(at) == decimal) {
      int end = digits(text, at + 1, out.append('.'));
      hasDigits |= end > at + 1;
      at = end;
    }
    if (hasDigits && at < text.length() && Character.toLowerCase(text.charAt(at)) == 'e') {
      int exponentStart = sign(text, at + 1, out.append('e'));
      at = digits(text, exponentStart, out);
      hasDigits = at > exponentStart && at - exponentStart <= 3;
    }
    return hasDigits && at == text.length() ? out.toString() : null;
  }

  private static boolean isGroupMark(char c, char decimal) {
    return c != decimal && (",.'’".indexOf(c) >= 0 || Character.isSpaceChar(c));
  }

  private static int sign(String text, int at, StringBuilder out) {
    if (at == text.length() || "+-−".indexOf(text.charAt(at)) < 0) {
      return at;
    }
    out.append(text.charAt(at) == '+' ? "" : "-");
    return at + 1;
  }

  private static int digits(String text, int from, StringBuilder out) {
    int at = from;
    while (at < text.length() && TimeText.isDigit(text.charAt(at))) {
      at++;
    }
    out.append(text, from, at);
    return at;
  }
}
