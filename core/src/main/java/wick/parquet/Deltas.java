package wick.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/// Parquet's DELTA_BINARY_PACKED encoding.
///
/// ```
/// page:   values a block | miniblocks a block | values in all | first value | blocks
/// block:  least delta | a byte of width for each miniblock | miniblocks of deltas less the least
/// ```
final class Deltas {
  /// The least that the format allows. A jump, as at a new day or symbol, widens its whole block.
  private static final int BLOCK = 128;

  /// With more, the bytes of width cost as much as narrower miniblocks save.
  private static final int MINIBLOCKS = 1;

  private final long[] deltas = new long[BLOCK];

  /// Writes the first `count` of `values`, at least one.
  void write(long[] values, int count, PageBuffer out) {
    Varints.write(BLOCK, out);
    Varints.write(MINIBLOCKS, out);
    Varints.write(count, out);
    Varints.writeSigned(values[0], out);
    for (int from = 1; from < count; from += BLOCK) {
      writeBlock(values, from, Math.min(BLOCK, count - from), out);
    }
  }

  private void writeBlock(long[] values, int from, int count, PageBuffer out) {
    long least = Long.MAX_VALUE;
    for (int at = 0; at < count; at++) {
      deltas[at] = values[from + at] - values[from + at - 1];
      least = Math.min(least, deltas[at]);
    }
    Arrays.fill(deltas, count, BLOCK, least);
    long usedBits = 0;
    for (int at = 0; at < BLOCK; at++) {
      deltas[at] -= least;
      usedBits |= deltas[at];
    }
    int width = Bits.width(usedBits);
    Varints.writeSigned(least, out);
    out.put(width, 1);
    Bits.pack(deltas, BLOCK, width, out);
  }

  /// Reads the values `[from, to)` that [#write] wrote to the front of `into`, which has room for
  /// `to` values.
  static void read(ByteBuffer in, int from, int to, long[] into) {
    // The counts are known already.
    for (int skipped = 0; skipped < 3; skipped++) {
      Varints.read(in);
    }
    into[0] = Varints.readSigned(in);
    for (int first = 1; first < to; first += BLOCK) {
      readBlock(in, into, first, Math.min(to, first + BLOCK));
    }
    System.arraycopy(into, from, into, 0, to - from);
  }

  private static void readBlock(ByteBuffer in, long[] values, int from, int to) {
    long least = Varints.readSigned(in);
    int width = in.get();
    Bits.unpack(in, width, 0, to - from, values, from);
    in.position(in.position() + Bits.bytes(BLOCK, width));
    long value = values[from - 1];
    for (int at = from; at < to; at++) {
      value += least + values[at];
      values[at] = value;
    }
  }
}
