package wick.read.text;

import static wick.read.text.Swar.LOW_BITS;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/// Finds the bytes that may shape a chunk: separators, line ends and quotes.
final class Marks {
  private static final int BLOCK_WORDS = 512;

  private final long[] words = new long[BLOCK_WORDS];

  /// A bit for each byte of the block.
  private final byte[] flags = new byte[BLOCK_WORDS];

  private byte[] kinds = {};

  /// The position before the text, then that of each mark.
  int[] positions = new int[1];

  /// How many of [#positions] are in use.
  int count;

  /// Finds the marks from the chunk's start up to `end`.
  void find(Chunk chunk, int end, Dialect dialect) {
    positions[0] = chunk.start - 1;
    count = 1;
    LongBuffer text =
        ByteBuffer.wrap(chunk.bytes)
            .position(chunk.start)
            .order(ByteOrder.LITTLE_ENDIAN)
            .asLongBuffer();
    for (int from = chunk.start; from < end; from += 8 * BLOCK_WORDS) {
      int length = Math.min(BLOCK_WORDS, 8 * Math.ceilDiv(end - from, 64));
      if (positions.length < count + 8 * length + 8) {
        positions = Arrays.copyOf(positions, 2 * count + 8 * length + 8);
      }
      text.get(words, 0, length);
      flag(words, length, dialect.separator() * Swar.ONES, dialect.lineEnd() * Swar.ONES, flags);
      count = collect(flags, length, from, positions, count);
    }
    while (count > 1 && positions[count - 1] >= end) {
      count--;
    }
  }

  /// Whether each mark is the same byte as the one `period` marks before it.
  boolean repeatEvery(int period, byte[] text) {
    kinds = kinds.length < count ? new byte[positions.length] : kinds;
    gather(text, positions, count, kinds);
    return Arrays.equals(kinds, 1, count - period, kinds, 1 + period, count);
  }

  private static void gather(byte[] text, int[] positions, int count, byte[] out) {
    for (int mark = 1; mark < count; mark++) {
      out[mark] = text[positions[mark]];
    }
  }

  /// It has no branch and no multiplication, so that the JIT compiles it to vector instructions.
  private static void flag(long[] words, int length, long separators, long lineEnds, byte[] flags) {
    for (int at = 0; at < length; at++) {
      long low = words[at] & LOW_BITS;
      // Adding 0x7F carries into a byte's high bit unless the byte is zero.
      long differs =
          ((low ^ separators) + LOW_BITS)
              & ((low ^ lineEnds) + LOW_BITS)
              & ((low ^ ('"' * Swar.ONES)) + LOW_BITS);
      long bits = (~(differs | words[at]) & Swar.HIGH_BITS) >>> 7;
      bits |= bits >>> 7;
      bits |= bits >>> 14;
      flags[at] = (byte) (bits | (bits >>> 28));
    }
  }

  private static int collect(byte[] flags, int length, int origin, int[] out, int used) {
    int count = used;
    for (int at = 0; at < length; at += 8) {
      long bits = Swar.word(flags, at);
      int end = count + Long.bitCount(bits);
      int base = origin + 8 * at;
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
