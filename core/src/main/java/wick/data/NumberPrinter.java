package wick.data;

import java.math.BigDecimal;

/// Prints numbers as plain decimals, with no exponent and no trailing zeros. A double prints as the
/// shortest decimal that reads back as it.
///
/// `toWords` is the fast path, for the numbers that markets mostly have. `print` takes any.
public final class NumberPrinter {
  /// The words that a number takes: `12345678`, `.1234567`, `12345678`.
  public static final int WORDS = 3;

  private static final int WORD_DECIMALS = 15;
  private static final int MAX_LONG_SCALE = 18;
  private static final long POINT_AND_ZEROS = (Digits.ZEROS << 8) | '.';

  private NumberPrinter() {}

  /// The number as a string, for paths where speed does not matter.
  public static String text(double value) {
    Printout text = new Printout();
    print(value, text);
    return text.toString();
  }

  /// Sets [#WORDS] words from `at`, or returns false for a number that does not suit them.
  public static boolean toWords(double value, long[] words, int at) {
    int finest = Decimals.finestScale(value);
    // Fifteen digits less seven: most prices have eight at most, and so fit one word.
    int scale = Math.min(finest - 7, 7);
    long unscaled = scale < 0 ? Decimals.UNFIT : Decimals.unscaled(value, scale);
    if (unscaled < 0 || unscaled >= Digits.WORD_BOUND) {
      scale = Math.min(finest, WORD_DECIMALS);
      return toWords(Decimals.unscaled(value, scale), scale, words, at);
    }
    long digits = Digits.spread((int) unscaled);
    words[at] = Words.first(digits | Digits.ZEROS, 8 - scale);
    words[at + 1] = Digits.trimmed(Words.skip(digits, 7 - scale) & ~0xFFL, POINT_AND_ZEROS);
    words[at + 2] = 0;
    return true;
  }

  /// The same for `unscaled / 10^scale`.
  public static boolean toWords(long unscaled, int scale, long[] words, int at) {
    if (unscaled < 0 || scale > WORD_DECIMALS) {
      return false;
    }
    if (scale == 0 && unscaled < Digits.WORD_BOUND) {
      words[at] = Digits.word((int) unscaled);
      words[at + 1] = 0;
      words[at + 2] = 0;
      return true;
    }
    long one = Decimals.powerOfTen(scale);
    long whole = unscaled / one;
    if (whole >= Digits.WORD_BOUND) {
      return false;
    }
    long fraction = (unscaled - whole * one) * Decimals.powerOfTen(WORD_DECIMALS - scale);
    long coarse = Digits.spread((int) (fraction / Digits.WORD_BOUND));
    int fine = (int) (fraction % Digits.WORD_BOUND);
    words[at] = Digits.word((int) whole);
    words[at + 1] = fine == 0 ? Digits.trimmed(coarse, POINT_AND_ZEROS) : coarse | POINT_AND_ZEROS;
    words[at + 2] = fine == 0 ? 0 : Digits.trimmed(Digits.spread(fine), Digits.ZEROS);
    return true;
  }

  /// Prints a finite double.
  public static void print(double value, Printout out) {
    int scale = Decimals.finestScale(value);
    long unscaled = Decimals.unscaled(value, scale);
    if (unscaled == Decimals.UNFIT) {
      print(BigDecimal.valueOf(value), out);
    } else {
      print(unscaled, scale, out);
    }
  }

  /// Prints `unscaled / 10^scale`, for a scale that is not negative.
  public static void print(long unscaled, int scale, Printout out) {
    if (unscaled == Long.MIN_VALUE) {
      print(BigDecimal.valueOf(unscaled, scale), out);
      return;
    }
    if (unscaled < 0) {
      out.appendWord('-');
    }
    long magnitude = Math.abs(unscaled);
    long whole = scale > MAX_LONG_SCALE ? 0 : magnitude / Decimals.powerOfTen(scale);
    long fraction = whole == 0 ? magnitude : magnitude - whole * Decimals.powerOfTen(scale);
    Digits.print(whole, 1, out);
    if (fraction != 0) {
      out.appendWord('.');
      Digits.print(fraction, scale, out);
      out.dropTrailingZeros();
    }
  }

  public static void print(BigDecimal value, Printout out) {
    out.append(value.stripTrailingZeros().toPlainString());
  }
}
