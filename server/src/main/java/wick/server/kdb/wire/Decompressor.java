package wick.server.kdb.wire;

/// Undoes kdb+'s compression.
///
/// Each flag byte tells of eight items, the lowest bit first. For a 0, the item is one byte of
/// output. For a 1, it is the XOR of a pair of earlier bytes and then a length: that pair is
/// repeated from where it last stood, with so many more of the bytes after it.
final class Decompressor {
  /// The header, and the length of the original.
  static final int START = QMessage.HEADER_BYTES + Integer.BYTES;

  /// Two bytes give 257 at most.
  private static final int MOST_RATIO = 129;

  private final byte[] in;
  private final byte[] out;
  private final int[] pairs = new int[256];
  private int read = START;
  private int written = QMessage.HEADER_BYTES;
  private int indexed = QMessage.HEADER_BYTES;

  private Decompressor(byte[] in, int length) {
    this.in = in;
    this.out = new byte[length];
  }

  /// The original of `length` bytes, with zeros for its header.
  static byte[] expand(byte[] message, int length) {
    if (length > (long) MOST_RATIO * message.length) {
      throw new MalformedException("a compressed message is too short for its stated length");
    }
    return new Decompressor(message, length).run();
  }

  private byte[] run() {
    while (written < out.length) {
      int flags = next();
      for (int bit = 0; bit < Byte.SIZE && written < out.length; bit++) {
        if ((flags >> bit & 1) == 0) {
          out[written++] = (byte) next();
          index();
        } else {
          repeat();
        }
      }
    }
    return out;
  }

  private void repeat() {
    int from = pairs[next()];
    int more = next();
    if (from == 0 || 2 + more > out.length - written) {
      throw new MalformedException("a compressed message refers to bytes outside itself");
    }
    copy(from, 2);
    index();
    copy(from + 2, more);
    indexed = written;
  }

  /// Byte by byte, since the ranges may overlap.
  private void copy(int from, int count) {
    for (int at = from; at < from + count; at++) {
      out[written++] = out[at];
    }
  }

  private void index() {
    for (; indexed + 1 < written; indexed++) {
      pairs[(out[indexed] ^ out[indexed + 1]) & 0xFF] = indexed;
    }
  }

  private int next() {
    if (read == in.length) {
      throw new MalformedException("a compressed message ends early");
    }
    return in[read++] & 0xFF;
  }
}
