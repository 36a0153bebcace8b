package wick.parquet;

import java.nio.ByteBuffer;
import wick.data.Words;

/// Packs values of one width end to end, lowest bit first.
final class Bits {
  /// A wider value could straddle nine bytes, and so take two loads.
  private static final int WIDEST_IN_A_WORD = 56;

  private static final int WIDEST_IN_FOURS = Long.SIZE / 4;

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

  /// Adds the first `count` of `values`, and zeros up to the end of their last group.
  static void pack(long[] values, int count, int width, PageBuffer out) {
    int grouped = width <= WIDEST_IN_FOURS ? count - count % 8 : 0;
    packGroups(values, grouped, width, out);
    packSingly(values, grouped, count, width, out);
  }

  private static void packGroups(long[] values, int count, int width, PageBuffer out) {
    int at = out.extend(bytes(count, width));
    byte[] bytes = out.bytes();
    for (int index = 0; index < count; index += 8, at += width) {
      long low = four(values, index, width);
      long high = four(values, index + 4, width);
      // In two halves, since Java takes a shift by 64 for none.
      Words.IN_BYTES.set(bytes, at, low | (high << (2 * width) << (2 * width)));
      Words.IN_BYTES.set(bytes, at + Long.BYTES, high >>> (Long.SIZE - 4 * width));
    }
  }

  private static long four(long[] values, int from, int width) {
    long low = values[from] | (values[from + 1] << width);
    long high = values[from + 2] | (values[from + 3] << width);
    return low | (high << (2 * width));
  }

  private static void packSingly(long[] values, int from, int to, int width, PageBuffer out) {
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
        word = values[index] >>> 1 >>> (width - filled - 1);
      }
    }
    for (; at < out.size(); at += Long.BYTES, word = 0) {
      Words.IN_BYTES.set(bytes, at, word);
    }
  }

  /// Unpacks the values `[from, to)` of those that `in` stands at, to `into[at]` onwards. It does
  /// not move `in`, whose array must have a word to spare after them.
  static void unpack(ByteBuffer in, int width, int from, int to, long[] into, int at) {
    byte[] bytes = in.array();
    int start = in.arrayOffset() + in.position();
    long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
    int bit = from * width;
    for (int index = at; index < at + to - from; index++, bit += width) {
      into[index] = ((long) Words.IN_BYTES.get(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask;
    }
  }
}
