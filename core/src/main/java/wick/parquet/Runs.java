package wick.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/// Parquet's RLE encoding, which has two kinds of run. Each opens with a varint.
///
/// ```
/// repeated:  count << 1        the value, in as many bytes as its width needs
/// packed:    groups << 1 | 1   groups of eight values, lowest bit first
/// ```
final class Runs {
  private Runs() {}

  /// The first place after `from`, and up to `to`, whose value differs from that at `from`.
  static int end(long[] values, int from, int to) {
    int change = Arrays.mismatch(values, from, to - 1, values, from + 1, to);
    return change < 0 ? to : from + 1 + change;
  }

  static void writeRepeated(long value, int count, int width, PageBuffer out) {
    Varints.write((long) count << 1, out);
    out.put(value, Math.ceilDiv(width, Byte.SIZE));
  }

  /// The last group is padded, so no run may follow this one.
  static void writePacked(long[] values, int count, int width, PageBuffer out) {
    Varints.write((Math.ceilDiv(count, 8L) << 1) | 1, out);
    Bits.pack(values, count, width, out);
  }

  /// Whether the run that opens with this varint, or with this byte, is packed.
  static boolean isPacked(int header) {
    return (header & 1) == 1;
  }

  /// Reads the values `[from, to)` to the front of `into`.
  static void read(ByteBuffer in, int width, int from, int to, long[] into) {
    for (int first = 0; first < to; ) {
      int header = (int) Varints.read(in);
      boolean isPacked = isPacked(header);
      int count = isPacked ? 8 * (header >>> 1) : header >>> 1;
      int low = Math.max(from, first);
      int high = Math.min(to, first + count);
      if (low < high && isPacked) {
        Bits.unpack(in, width, low - first, high - first, into, low - from);
      } else if (low < high) {
        Bits.unpack(in, width, 0, 1, into, low - from);
        Arrays.fill(into, low - from, high - from, into[low - from]);
      }
      int length = isPacked ? Bits.bytes(count, width) : Math.ceilDiv(width, Byte.SIZE);
      in.position(in.position() + length);
      first += count;
    }
  }
}
