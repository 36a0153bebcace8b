package wick.data;

/// Turns integers into [Words] of decimal digits, with no loop.
///
/// A "spread" number has a digit from 0 to 9 in each byte. ORing it into a template such as `00:00`
/// makes it text.
final class Digits {
  /// The first number that has more digits than a word has bytes.
  static final int WORD_BOUND = 100_000_000;

  static final long ZEROS = 0x3030_3030_3030_3030L;

  /// 0 to 9999, spread. A look-up beats the multiplications that it saves.
  private static final int[] FOURS = new int[10_000];

  static {
    for (int value = 1; value < FOURS.length; value++) {
      FOURS[value] = (FOURS[value / 10] >>> 8) | ((value % 10) << 24);
    }
  }

  private Digits() {}

  /// The eight digits of a value under [#WORD_BOUND].
  static long spread(int value) {
    int high = value / 10_000;
    return FOURS[high] | ((long) FOURS[value - high * 10_000] << 32);
  }

  /// The last `count` digits of a value under 10,000.
  static long spread(int value, int count) {
    return Words.skip(FOURS[value], 4 - count);
  }

  /// The text of a value under [#WORD_BOUND].
  static long word(int value) {
    long digits = spread(value);
    return Words.skip(digits | ZEROS, Math.min(Long.numberOfTrailingZeros(digits) >>> 3, 7));
  }

  /// Spread digits as text in `template`, without the zeros at their end.
  static long trimmed(long digits, long template) {
    return Words.first(digits | template, Words.length(digits));
  }

  /// Prints a value that is not negative, with zeros in front up to `width`.
  static void print(long value, int width, Printout out) {
    int low = (int) (value % WORD_BOUND);
    if (value >= WORD_BOUND || width > 8) {
      print(value / WORD_BOUND, Math.max(1, width - 8), out);
      out.appendWord(spread(low) | ZEROS);
    } else {
      int length = Math.max(width, Words.length(word(low)));
      out.appendWord(Words.skip(spread(low) | ZEROS, 8 - length));
    }
  }
}
