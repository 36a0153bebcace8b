package wick.data;

import java.nio.ByteBuffer;

/// Keeps longs that lie close together in few bytes, so that a spill takes a third of the disk.
///
/// ```
/// width: 1 byte | least value: 8 bytes | each value less the least: `width` bytes
/// ```
final class Packing {
  private Packing() {}

  /// With a word to spare, since each value is stored and loaded as a whole one.
  static long mostBytes(int count) {
    return 1 + Long.BYTES * (count + 2L);
  }

  /// `out` has an array.
  static void pack(long[] values, int from, int to, ByteBuffer out) {
    long least = values[from];
    long greatest = least;
    for (int row = from; row < to; row++) {
      least = Math.min(least, values[row]);
      greatest = Math.max(greatest, values[row]);
    }
    int width = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(greatest - least), Byte.SIZE);
    out.put((byte) width).putLong(least);
    byte[] bytes = out.array();
    int at = out.arrayOffset() + out.position();
    for (int row = from; row < to && width > 0; row++, at += width) {
      Words.IN_BYTES.set(bytes, at, values[row] - least);
    }
    out.position(at - out.arrayOffset() + Long.BYTES);
  }

  static void unpack(ByteBuffer in, long[] values, int from, int count) {
    int width = in.get();
    long least = in.getLong();
    long mask = Words.first(-1L, width);
    byte[] bytes = in.array();
    int at = in.arrayOffset() + in.position();
    for (int row = from; row < from + count; row++, at += width) {
      values[row] = least + ((long) Words.IN_BYTES.get(bytes, at) & mask);
    }
    in.position(at - in.arrayOffset() + Long.BYTES);
  }
}
