package wick.data;

/// Turns integers into decimal digits, eight at a time, with no loop and no table.
final class Digits {
  /// The first number that has more digits than a word has bytes.
  static final int WORD_BOUND = 100_000_000;

  /// Makes characters of the digits that [#spread] gives.
  static final long ZEROS = 0x3030_3030_3030_3030L;

  private Digits() {}

  /// The eight digits of a value under [#WORD_BOUND], one a byte, the first in the lowest.
  ///
  /// Each step halves every lane of the word: 12345678, then 1234|5678, then 12|34|56|78. The masks
  /// drop what a lane's product spills into its neighbour.
  static long spread(int value) {
    long high = value / 10_000;
    long fours = high | (value - high * 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000_007f_0000_007fL; // 10486 / 2^20 is 1 / 100
    long twos = hundreds | (fours - hundreds * 100) << 16;
    long tens = ((twos * 103) >>> 10) & 0x000f_000f_000f_000fL; // 103 / 2^10 is 1 / 10
    return tens | (twos - tens * 10) << 8;
  }

  /// How many zeros lead the digits that [#spread] gave.
  static int leadingZeros(long digits) {
    return Long.numberOfTrailingZeros(digits) >>> 3;
  }

  /// How many zeros end the digits that [#spread] gave.
  static int trailingZeros(long digits) {
    return Long.numberOfLeadingZeros(digits) >>> 3;
  }

  /// The digits that follow the first `count`, which is under 8.
  static long skip(long digits, int count) {
    return digits >>> (Byte.SIZE * count);
  }

  /// Prints a value that is not negative.
  static void print(long value, Printout out) {
    if (value < WORD_BOUND) {
      long digits = spread((int) value);
      int unused = Math.min(leadingZeros(digits), 7);
      out.appendWord(skip(digits, unused) | ZEROS, 8 - unused);
    } else {
      print(value / WORD_BOUND, out);
      printWord((int) (value % WORD_BOUND), 8, out);
    }
  }

  /// Prints a value under `10^width`, with zeros in front to fill that width.
  static void printPadded(long value, int width, Printout out) {
    if (width > 8) {
      printPadded(value / WORD_BOUND, width - 8, out);
    }
    printWord((int) (value % WORD_BOUND), Math.min(width, 8), out);
  }

  /// [#printPadded] for a width of 1 to 8.
  static void printWord(int value, int width, Printout out) {
    out.appendWord(skip(spread(value), 8 - width) | ZEROS, width);
  }
}
