package wick.read.text;

import wick.data.Words;

/// Arithmetic on eight bytes at a time. The first byte of the text is the lowest of the word.
public final class Swar {
  static final long ONES = 0x0101010101010101L;
  public static final long HIGH_BITS = ONES << 7;

  static final long LOW_BITS = ~HIGH_BITS;

  /// XOR with this turns digit characters into their values.
  public static final long ZEROS = '0' * ONES;

  private Swar() {}

  public static long word(byte[] bytes, int at) {
    return (long) Words.IN_BYTES.get(bytes, at);
  }

  /// A mask of the first `count` bytes: none if it is 0 or less, all if it is 8 or more.
  public static long firstBytes(int count) {
    return count >= 8 ? -1L : count <= 0 ? 0 : (1L << (8 * count)) - 1;
  }

  /// The bytes of `chosen` where `mask` has ones, and those of `other` elsewhere.
  public static long merge(long mask, long chosen, long other) {
    return other ^ ((chosen ^ other) & mask);
  }

  /// The high bit of each byte that is over 9. Only the lowest such bit is sure to be right.
  public static long nonDigits(long values) {
    return ((values + 0x76 * ONES) | values) & HIGH_BITS;
  }

  /// The high bit of each byte below `bound`, which is at most 128. Only the lowest is sure.
  public static long below(long word, int bound) {
    return (word - bound * ONES) & ~word & HIGH_BITS;
  }

  /// The high bit of each byte that is `wanted`. Only the lowest is sure.
  public static long equalTo(long word, char wanted) {
    return below(word ^ (wanted * ONES), 1);
  }

  /// The place of the first byte that is marked, or 8.
  public static int firstMarked(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /// The number whose eight digit values are the bytes: pairs are joined, then fours, then all.
  public static long number(long values) {
    long pairs = ((values * (1 + (10 << 8))) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (1 + (10_000L << 32))) >>> 32;
  }

  /// The number in `count` bytes, from 1 to 8, or -1 if any is not a digit.
  static long digits(byte[] bytes, int at, int count) {
    long values = (word(bytes, at) ^ ZEROS) << (64 - 8 * count);
    return nonDigits(values) == 0 ? number(values) : -1;
  }

  /// The number in `count` bytes, or a negative one unless they are 1 to 19 digits that fit.
  public static long manyDigits(byte[] bytes, int at, int count) {
    if (count <= 8) {
      return count < 1 ? -1 : digits(bytes, at, count);
    }
    if (count > 19) {
      return -1;
    }
    long low = digits(bytes, at + count - 8, 8);
    long middle = count <= 16 ? digits(bytes, at, count - 8) : digits(bytes, at + count - 16, 8);
    long high = count <= 16 ? 0 : digits(bytes, at, count - 16);
    // Nineteen digits stay under 2^64, so an overflow shows as a negative number.
    return (low | middle | high) < 0 ? -1 : (high * 100_000_000 + middle) * 100_000_000 + low;
  }

  /// How many digits stand at `at`, up to 16.
  public static int leadingDigits(byte[] bytes, int at) {
    int first = firstMarked(nonDigits(word(bytes, at) ^ ZEROS));
    return first < 8 ? first : 8 + firstMarked(nonDigits(word(bytes, at + 8) ^ ZEROS));
  }

  /// The nanoseconds that `count` digits after a decimal mark stand for, or a negative number.
  static long nanos(byte[] bytes, int at, int count) {
    if (count >= 1 && count <= 8) {
      long values = (word(bytes, at) ^ ZEROS) & (-1L >>> (64 - 8 * count));
      return nonDigits(values) == 0 ? 10 * number(values) : -1;
    }
    return count == 9 ? manyDigits(bytes, at, 9) : -1;
  }
}
