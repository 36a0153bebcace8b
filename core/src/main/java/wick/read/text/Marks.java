package wick.read.text;

import java.util.Arrays;

/// Finds the bytes that may shape a chunk: separators, line ends and quotes.
final class Marks {
  private static final int BLOCK_BYTES = 4096;

  private final byte[] block = new byte[BLOCK_BYTES];

  /// The position before the chunk, then that of each mark.
  int[] positions = new int[1];

  /// How many of [#positions] are in use.
  int count;

  void find(Chunk chunk, Dialect dialect) {
    positions[0] = chunk.start - 1;
    count = 1;
    for (int from = chunk.start; from < chunk.end; from += BLOCK_BYTES) {
      int length = Math.min(BLOCK_BYTES, chunk.end - from);
      if (positions.length < count + length + 64) {
        positions = Arrays.copyOf(positions, 2 * count + length + 64);
      }
      System.arraycopy(chunk.bytes, from, block, 0, length);
      flag(block, length, dialect.separator(), dialect.lineEnd());
      Arrays.fill(block, length, (length + 63) & ~63, (byte) 0);
      count = collect(block, length, from, positions, count);
    }
  }

  /// Turns each mark into 0x80 and every other byte into 0.
  ///
  /// It has no branch and works in place, so that the JIT compiles it to vector instructions. `(x -
  /// 1) & ~x` has its eighth bit set only where the byte `x` is zero.
  private static void flag(byte[] bytes, int length, byte separator, byte lineEnd) {
    for (int at = 0; at < length; at++) {
      int a = bytes[at] ^ separator;
      int b = bytes[at] ^ lineEnd;
      int c = bytes[at] ^ '"';
      bytes[at] = (byte) ((((a - 1) & ~a) | ((b - 1) & ~b) | ((c - 1) & ~c)) & 0x80);
    }
  }

  private static int collect(byte[] flags, int length, int origin, int[] out, int used) {
    int count = used;
    for (int at = 0; at < length; at += 64) {
      long bits = 0;
      for (int word = 0; word < 8; word++) {
        // The multiplication gathers the high bits of eight bytes in the top byte.
        bits |= ((Swar.word(flags, at + 8 * word) * 0x0002040810204081L) >>> 56) << (8 * word);
      }
      int end = count + Long.bitCount(bits);
      int base = origin + at;
      // Writing eight at a time, even past the last, spares a branch that cannot be predicted.
      do {
        for (int i = 0; i < 8; i++) {
          out[count + i] = base + Long.numberOfTrailingZeros(bits);
          bits &= bits - 1;
        }
        count += 8;
      } while (bits != 0);
      count = end;
    }
    return count;
  }
}
