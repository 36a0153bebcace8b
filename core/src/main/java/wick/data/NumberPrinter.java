package wick.data;

import java.math.BigDecimal;

/// Prints numbers as plain decimals, with no exponent and no trailing zeros.
///
/// An instance serves one column on one thread: it remembers how many decimals the column's doubles
/// have, and so prints most of them as integers.
public final class NumberPrinter {
  private static final int MAX_LONG_SCALE = 18;

  private int likelyScale;

  /// The number as a string, for paths where speed does not matter.
  public static String text(double value) {
    Printout text = new Printout();
    new NumberPrinter().printDouble(value, text);
    return text.toString();
  }

  /// Prints the shortest decimal that reads back as `value`, which must be finite.
  public void printDouble(double value, Printout out) {
    long unscaled = Decimals.unscaled(value, likelyScale);
    if (unscaled == Decimals.UNFIT) {
      printAtNewScale(value, out);
    } else {
      printDecimal(unscaled, likelyScale, out);
    }
  }

  private void printAtNewScale(double value, Printout out) {
    int scale = Decimals.finestScale(value);
    long unscaled = Decimals.unscaled(value, scale);
    if (unscaled == Decimals.UNFIT) {
      printDecimal(BigDecimal.valueOf(value), out);
      return;
    }
    for (; scale > 0 && unscaled % 10 == 0; scale--) {
      unscaled /= 10;
    }
    likelyScale = scale;
    printDecimal(unscaled, scale, out);
  }

  public static void printDecimal(BigDecimal value, Printout out) {
    out.append(value.stripTrailingZeros().toPlainString());
  }

  /// Prints `unscaled / 10^scale`, for a scale that is not negative.
  public static void printDecimal(long unscaled, int scale, Printout out) {
    if (unscaled < 0) {
      out.append('-');
    }
    long magnitude = Math.abs(unscaled);
    if (magnitude < 0 || scale > MAX_LONG_SCALE) {
      printDecimal(BigDecimal.valueOf(unscaled, scale).abs(), out);
    } else if (magnitude < Digits.WORD_BOUND && scale < 8) {
      printShort((int) magnitude, scale, out);
    } else {
      printLong(magnitude, scale, out);
    }
  }

  /// Has no branch on the digits, since whether a price ends in zero cannot be predicted.
  private static void printShort(int magnitude, int scale, Printout out) {
    long digits = Digits.spread(magnitude);
    int unused = Math.min(Digits.leadingZeros(digits), 7 - scale);
    out.appendWord(Digits.skip(digits, unused) | Digits.ZEROS, 8 - scale - unused);

    // The lowest byte is left empty for the point, which then goes when no digit follows it.
    long fraction = Digits.skip(digits, 7 - scale) & ~0xffL;
    out.appendWord(fraction | Digits.ZEROS << 8 | '.', 8 - Digits.trailingZeros(fraction));
  }

  private static void printLong(long magnitude, int scale, Printout out) {
    long one = Decimals.powerOfTen(scale);
    long whole = magnitude / one;
    long fraction = magnitude - whole * one;
    Digits.print(whole, out);
    if (fraction != 0) {
      out.append('.');
      Digits.printPadded(fraction, scale, out);
      out.dropTrailingZeros();
    }
  }
}
