package wick.parquet;

import java.io.ByteArrayOutputStream;

/// The two kinds of run in Parquet's RLE encoding. Each opens with a varint.
///
/// ```
/// repeated:  count << 1        the value
/// packed:    groups << 1 | 1   groups of eight values, lowest bit first
/// ```
final class Runs {
  private Runs() {}

  /// A run of one value of at most eight bits.
  static void repeated(int value, int count, ByteArrayOutputStream out) {
    varint(count << 1, out);
    out.write(value);
  }

  /// A run of `count` values of `bits` each. What `values` leaves of the last groups is zero.
  static void packed(int count, int bits, ByteArrayOutputStream out, Runnable values) {
    int groups = Math.ceilDiv(count, 8);
    varint((groups << 1) | 1, out);
    int end = out.size() + groups * bits;
    values.run();
    out.writeBytes(new byte[end - out.size()]);
  }

  private static void varint(int value, ByteArrayOutputStream out) {
    int rest = value;
    for (; rest > 0x7f; rest >>>= 7) {
      out.write(rest | 0x80);
    }
    out.write(rest);
  }
}
