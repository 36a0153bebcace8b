package wick.server.influx.line;

import java.util.regex.Pattern;
import wick.data.LongColumn;
import wick.data.Text;
import wick.data.Type;

/// The plain reading of a field's unquoted value, and of a timestamp.
final class Literals {
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]++i");
  private static final Pattern UNSIGNED = Pattern.compile("[0-9]++u");
  private static final Pattern FLOAT =
      Pattern.compile("-?([0-9]++\\.?+[0-9]*+|\\.[0-9]++)([eE][+-]?[0-9]++)?");
  private static final Pattern BROKEN_EXPONENT = Pattern.compile("-?[0-9.]*+[eE][0-9eE+.-]*+");
  private static final Pattern TIMESTAMP = Pattern.compile("-?[0-9]*+");
  private static final long LATEST_TIME = Long.MAX_VALUE - 1;

  private Literals() {}

  /// An integer that Wick cannot hold comes back as [LongColumn#NULL].
  static Point.Value value(Point.Name key, String text) throws BadLine {
    if ("0123456789.-Nn".indexOf(text.charAt(0)) < 0) {
      return new Point.Value(key, Type.BOOLEAN, truth(text));
    }
    String digits = text.substring(0, text.length() - 1);
    if (INTEGER.matcher(text).matches()) {
      return new Point.Value(key, Type.INTEGER, integer(digits));
    }
    if (UNSIGNED.matcher(text).matches()) {
      return new Point.Value(key, Type.INTEGER, unsigned(digits));
    }
    return new Point.Value(key, Type.DOUBLE, Double.doubleToRawLongBits(decimal(text)));
  }

  /// In nanoseconds, within InfluxDB's range, which is a little wider than Wick's.
  static long time(String text, Precision precision) throws BadLine {
    if (!TIMESTAMP.matcher(text).matches()) {
      throw new BadLine("bad timestamp");
    }
    long count;
    try {
      count = Long.parseLong(text);
    } catch (NumberFormatException _) {
      throw new BadLine(complaint("ParseInt", text));
    }
    if (count > LATEST_TIME / precision.nanos || count < -LATEST_TIME / precision.nanos) {
      throw new BadLine("time outside range " + -LATEST_TIME + " - " + LATEST_TIME);
    }
    return count * precision.nanos;
  }

  private static long truth(String text) throws BadLine {
    return switch (text) {
      case "t", "T", "true", "True", "TRUE" -> 1;
      case "f", "F", "false", "False", "FALSE" -> 0;
      default -> throw new BadLine("invalid boolean");
    };
  }

  private static long integer(String digits) throws BadLine {
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException _) {
      throw new BadLine(
          "unable to parse integer " + cut(digits) + ": " + complaint("ParseInt", digits));
    }
  }

  private static long unsigned(String digits) throws BadLine {
    try {
      long value = Long.parseUnsignedLong(digits);
      return value < 0 ? LongColumn.NULL : value;
    } catch (NumberFormatException _) {
      throw new BadLine(
          "unable to parse unsigned " + cut(digits) + ": " + complaint("ParseUint", digits));
    }
  }

  private static double decimal(String text) throws BadLine {
    if (!FLOAT.matcher(text).matches()) {
      throw new BadLine(
          BROKEN_EXPONENT.matcher(text).matches() ? "invalid float" : "invalid number");
    }
    double value = Double.parseDouble(text);
    if (Double.isInfinite(value)) {
      throw new BadLine("invalid float");
    }
    return value + 0.0; // no negative zero
  }

  private static String complaint(String function, String digits) {
    String why = digits.equals("-") ? "invalid syntax" : "value out of range";
    return "strconv." + function + ": parsing " + Text.quote(digits) + ": " + why;
  }

  private static String cut(String digits) {
    return digits.length() > 60 ? digits.substring(0, 60) + "..." : digits;
  }
}
