package wick.parquet;

import wick.data.Words;

/// Packs values of one width end to end, lowest bit first.
final class Bits {
  /// A wider value could straddle nine bytes, and so take two loads.
  private static final int WIDEST_IN_A_WORD = 56;

  private Bits() {}

  /// A width that holds the unsigned `value`.
  static int width(long value) {
    int width = Long.SIZE - Long.numberOfLeadingZeros(value);
    return width > WIDEST_IN_A_WORD ? Long.SIZE : width;
  }

  /// The bytes that `count` values take. Parquet packs them in whole groups of eight.
  static int bytes(int count, int width) {
    return Math.ceilDiv(count, 8) * width;
  }

  /// Adds the values `[from, to)`, and zeros up to the end of their last group.
  static void pack(long[] values, int from, int to, int width, PageBuffer out) {
    int at = out.extend(bytes(to - from, width));
    byte[] bytes = out.bytes();
    long word = 0;
    int filled = 0;
    for (int index = from; index < to; index++) {
      word |= values[index] << filled;
      filled += width;
      if (filled >= Long.SIZE) {
        Words.IN_BYTES.set(bytes, at, word);
        at += Long.BYTES;
        filled -= Long.SIZE;
        // In two steps, since Java takes a shift by 64 for none.
        word = values[index] >>> 1 >>> (width - filled - 1);
      }
    }
    for (; at < out.size(); at += Long.BYTES, word = 0) {
      Words.IN_BYTES.set(bytes, at, word);
    }
  }

  /// Unpacks the values `[from, to)` of those that begin at byte `start`, to `into[at]` onwards.
  /// `bytes` must have a word to spare after them.
  static void unpack(byte[] bytes, int start, int width, int from, int to, long[] into, int at) {
    long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
    int bit = from * width;
    for (int index = at; index < at + to - from; index++, bit += width) {
      into[index] = ((long) Words.IN_BYTES.get(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask;
    }
  }
}
