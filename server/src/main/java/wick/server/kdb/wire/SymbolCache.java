package wick.server.kdb.wire;

import java.util.Arrays;
import wick.data.Dictionary;
import wick.data.Words;

/// Finds symbols' codes by their bytes, and makes no string for one that it has seen. For one
/// thread.
///
/// A symbol of up to seven bytes is its own key. A longer one has a negative hash as its key, and
/// is compared in full. One that finds no slot nearby is left to the dictionary.
public final class SymbolCache {
  private static final long MIX = 0x9E3779B97F4A7C15L;
  private static final long ONES = 0x0101010101010101L;
  private static final int PROBES = 8;
  private static final int MOST_SLOTS = 1 << 17;

  /// About what a dictionary takes for a symbol, besides two copies of its text.
  private static final int ENTRY_BYTES = 128;

  private final Dictionary dictionary = new Dictionary();
  private long[] keys = new long[64];
  private int[] codes = new int[64];
  private long bytesHeld;

  public Dictionary dictionary() {
    return dictionary;
  }

  /// About how much memory its symbols take.
  public long bytesHeld() {
    return bytesHeld;
  }

  /// Sets `into[from, to)` to the codes of the symbols at `start`, and returns where those end.
  int read(byte[] bytes, int start, int[] into, int from, int to) {
    int at = start;
    for (int row = from; row < to; row++) {
      long word = at <= bytes.length - Long.BYTES ? (long) Words.IN_BYTES.get(bytes, at) : -1;
      int length = Long.numberOfTrailingZeros((word - ONES) & ~word & (ONES << 7)) >>> 3;
      long key = word & ~(-1L << (Byte.SIZE * length));
      if (length == Long.BYTES) {
        length = terminator(bytes, at) - at;
        key = keyOf(bytes, at, at + length);
      }
      into[row] = code(key, bytes, at, at + length);
      at += length + 1;
    }
    return at;
  }

  /// Where the text that starts at `from` ends.
  static int terminator(byte[] bytes, int from) {
    for (int at = from; at < bytes.length; at++) {
      if (bytes[at] == 0) {
        return at;
      }
    }
    throw new MalformedException("a symbol has no end");
  }

  private static long keyOf(byte[] bytes, int from, int to) {
    long key = 0;
    if (to - from < Long.BYTES) {
      for (int at = to - 1; at >= from; at--) {
        key = (key << Byte.SIZE) | (bytes[at] & 0xFF);
      }
      return key;
    }
    for (int at = from; at < to; at += Long.BYTES) {
      long word = (long) Words.IN_BYTES.get(bytes, Math.min(at, to - Long.BYTES));
      key = Long.rotateLeft((key ^ word) * MIX, 31);
    }
    return key | Long.MIN_VALUE;
  }

  /// A free slot has the key and the code of the empty symbol.
  private int code(long key, byte[] bytes, int from, int to) {
    int mask = keys.length - 1;
    int home = (int) ((key * MIX) >>> Long.numberOfLeadingZeros(mask));
    for (int probe = 0; probe < PROBES; probe++) {
      int slot = (home + probe) & mask;
      if (keys[slot] == key && (key >= 0 || spells(codes[slot], bytes, from, to))) {
        return codes[slot];
      }
      if (keys[slot] == 0) {
        int code = lookUp(bytes, from, to);
        keys[slot] = key;
        codes[slot] = code;
        growIfCrowded();
        return code;
      }
    }
    return lookUp(bytes, from, to);
  }

  private boolean spells(int code, byte[] bytes, int from, int to) {
    byte[] known = dictionary.utf8(code);
    return Arrays.equals(known, 0, known.length, bytes, from, to);
  }

  private int lookUp(byte[] bytes, int from, int to) {
    int known = dictionary.size();
    int code = dictionary.code(Qs.text(bytes, from, to));
    bytesHeld += code < known ? 0 : ENTRY_BYTES + 2L * (to - from);
    return code;
  }

  /// The larger table fills again as symbols come.
  private void growIfCrowded() {
    if (4 * dictionary.size() > keys.length && keys.length < MOST_SLOTS) {
      keys = new long[2 * keys.length];
      codes = new int[keys.length];
    }
  }
}
