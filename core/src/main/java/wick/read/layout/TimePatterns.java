package wick.read.layout;

import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import wick.data.Text;
import wick.data.UsageException;

/// Compiles `--time-format`, in Java's notation (`dd/MM/yyyy`) or strftime's (`%d/%m/%Y`).
final class TimePatterns {
  private TimePatterns() {}

  static DateTimeFormatter compile(String format) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      if (format.contains("%")) {
        appendStrftime(format, builder);
      } else {
        builder.appendPattern(format);
      }
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "--time-format " + Text.quote(format) + " is not a pattern (" + e.getMessage() + ")",
          "write dmy, mdy, or a pattern such as 'dd/MM/yyyy HH:mm:ss' or '%d/%m/%Y %H:%M:%S.%f'");
    }
    // Strict, so that 30 February is an error. That needs an era to go with yyyy.
    return builder
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  private static void appendStrftime(String format, DateTimeFormatterBuilder builder) {
    for (int at = 0; at < format.length(); at++) {
      if (format.charAt(at) != '%' || at + 1 == format.length()) {
        builder.appendLiteral(format.charAt(at));
        continue;
      }
      char code = format.charAt(++at);
      // A field may drop its leading zero unless it touches another.
      boolean packed = format.startsWith("%", at + 1) || (at >= 3 && format.charAt(at - 3) == '%');
      int width = packed ? 2 : 1;
      switch (code) {
        case 'Y' -> builder.appendValue(ChronoField.YEAR, 4);
        case 'y' -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, 1969);
        case 'm', 'd', 'H', 'I', 'M', 'S' ->
            builder.appendPattern(
                String.valueOf("MdHhms".charAt("mdHIMS".indexOf(code))).repeat(width));
        case 'f' -> builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
        case 'j' -> builder.appendPattern("DDD");
        case 'b' -> builder.appendPattern("MMM");
        case 'B' -> builder.appendPattern("MMMM");
        case 'a' -> builder.appendPattern("EEE");
        case 'p' -> builder.appendPattern("a");
        case 'z' -> builder.parseLenient().appendOffset("+HH", "Z").parseStrict();
        case '%' -> builder.appendLiteral('%');
        default -> throw new IllegalArgumentException("%" + code + " is not supported");
      }
    }
  }
}
