package wick.server.influx.line;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import wick.read.text.Swar;

/// A map from text, exactly as a line spells it, to a few words. A look-up allocates nothing, and
/// finds the key and its value side by side:
///
/// ```text
/// hash and length | four words of the text | the others, if it is over 32 bytes | the value
/// ```
///
/// Words overlap at the end of a text, so that one of up to 32 bytes needs no loop. It reads up to
/// a word past the end of the text that it is given.
final class Spellings {
  static final int ABSENT = -1;

  private static final int CACHE_LINE_BYTES = 64;
  private static final int SHORT_WORDS = 4;
  private static final int SHORT_BYTES = SHORT_WORDS * Long.BYTES;
  private static final long MIX = 0x9E3779B97F4A7C15L;

  /// Unknown to writers, so that no fixed set of names collides everywhere.
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  /// Where each entry starts, with 0 for none.
  private int[] slots = new int[8];

  private long[] entries = new long[8];
  private int usedWords = 1;
  private int count;

  /// The place of the text's value, for [#valueAt], or [#ABSENT].
  int find(byte[] bytes, int from, int to) {
    long first = word(bytes, from, to, 0);
    long second = word(bytes, from, to, 1);
    long third = word(bytes, from, to, 2);
    long fourth = word(bytes, from, to, 3);
    long header = header(hash(first, second, third, fourth), bytes, from, to);
    int mask = slots.length - 1;
    for (int slot = Pair.first(header) & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
      int entry = slots[slot];
      if (entries[entry] == header
          && entries[entry + 1] == first
          && entries[entry + 2] == second
          && entries[entry + 3] == third
          && entries[entry + 4] == fourth
          && (to - from <= SHORT_BYTES || hasRest(entry, bytes, from, to))) {
        return entry + 1 + words(to - from);
      }
    }
    return ABSENT;
  }

  /// Loads the map into the processor's caches, if that is quicker than the misses of look-ups in a
  /// body of this size. The processor fetches ahead of a sweep, but waits twice for a look-up.
  void warmFor(int bodyBytes) {
    if ((long) Long.BYTES * usedWords > 4L * bodyBytes) {
      return;
    }
    long sum = 0;
    for (int index = 0; index < usedWords; index += CACHE_LINE_BYTES / Long.BYTES) {
      sum += entries[index];
    }
    for (int slot = 0; slot < slots.length; slot += CACHE_LINE_BYTES / Integer.BYTES) {
      sum += slots[slot];
    }
    entries[0] = sum; // unused, but the compiler must now do the loads
  }

  long valueAt(int place) {
    return entries[place];
  }

  /// Adds a text that is absent, and returns the place of its value.
  int add(byte[] bytes, int from, int to, long... value) {
    int entry = usedWords;
    int place = entry + 1 + words(to - from);
    usedWords = place + value.length;
    if (usedWords > entries.length) {
      entries = Arrays.copyOf(entries, 2 * usedWords);
    }
    for (int index = 0; index < words(to - from); index++) {
      entries[entry + 1 + index] = word(bytes, from, to, index);
    }
    long hash =
        hash(entries[entry + 1], entries[entry + 2], entries[entry + 3], entries[entry + 4]);
    entries[entry] = header(hash, bytes, from, to);
    System.arraycopy(value, 0, entries, place, value.length);
    // A sparse table is seldom probed twice, and the second probe is a mispredicted branch.
    if (6 * ++count > slots.length) {
      int[] old = slots;
      slots = new int[2 * old.length];
      Arrays.stream(old).filter(known -> known != 0).forEach(this::link);
    }
    link(entry);
    return place;
  }

  private void link(int entry) {
    int slot = Pair.first(entries[entry]) & (slots.length - 1);
    while (slots[slot] != 0) {
      slot = (slot + 1) & (slots.length - 1);
    }
    slots[slot] = entry;
  }

  private boolean hasRest(int entry, byte[] bytes, int from, int to) {
    for (int index = SHORT_WORDS; index < words(to - from); index++) {
      if (entries[entry + 1 + index] != word(bytes, from, to, index)) {
        return false;
      }
    }
    return true;
  }

  private static long word(byte[] bytes, int from, int to, int index) {
    if (to - from < Long.BYTES) {
      return index > 0 ? 0 : Swar.word(bytes, from) & ~(-1L << (Byte.SIZE * (to - from)));
    }
    return Swar.word(bytes, Math.min(from + Long.BYTES * index, to - Long.BYTES));
  }

  private static long hash(long first, long second, long third, long fourth) {
    return fold(first ^ SEED, second ^ MIX) + fold(third ^ MIX, fourth + SEED);
  }

  private static long header(long shortHash, byte[] bytes, int from, int to) {
    long hash = shortHash;
    for (int at = from + SHORT_BYTES; at < to; at += Long.BYTES) {
      hash = fold(hash ^ Swar.word(bytes, Math.min(at, to - Long.BYTES)), MIX);
    }
    return Pair.of((int) ((hash * MIX) >>> 33), to - from);
  }

  /// Both halves of the product, so that every bit of either factor counts.
  private static long fold(long left, long right) {
    return Math.multiplyHigh(left, right) ^ (left * right);
  }

  private static int words(int length) {
    return length <= SHORT_BYTES ? SHORT_WORDS : (length + Long.BYTES - 1) >>> 3;
  }
}
