package wick.parquet;

import java.nio.ByteBuffer;

/// Integers in seven bits a byte, lowest first. The top bit of a byte says that another follows.
final class Varints {
  private Varints() {}

  static void write(long value, PageBuffer out) {
    long rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out.put(rest | 0x80, 1);
    }
    out.put(rest, 1);
  }

  static long read(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  /// The sign goes in the lowest bit, so that small negative values are short too.
  static void writeSigned(long value, PageBuffer out) {
    write((value << 1) ^ (value >> 63), out);
  }

  static long readSigned(ByteBuffer in) {
    long zigzag = read(in);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
