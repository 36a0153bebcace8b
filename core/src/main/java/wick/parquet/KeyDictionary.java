package wick.parquet;

import java.util.Arrays;
import wick.data.Hashing;

/// Numbers the distinct keys of a chunk in the order that they come.
final class KeyDictionary {
  private static final int MOST_ENTRIES = Character.MAX_VALUE;
  private static final int FIRST_ENTRIES = 1 << 13;

  /// Each collision is a mispredicted branch. Few keys are in use at a time, so a sparse table
  /// still stays in the cache.
  private static final int SLOTS_AN_ENTRY = 8;

  private long[] entries = new long[FIRST_ENTRIES];
  private int size;

  /// Open addressing. A slot holds an id plus one, or zero.
  private char[] slots = new char[FIRST_ENTRIES * SLOTS_AN_ENTRY];

  /// Keeps its room, since the next chunk is likely to need as much.
  void clear() {
    size = 0;
    Arrays.fill(slots, (char) 0);
  }

  int size() {
    return size;
  }

  /// The distinct keys, each at its id.
  long[] entries() {
    return entries;
  }

  /// Finds the ids of the first `count` keys, unless more than `mostNew` are new. It then keeps
  /// none of those, and can number no more until it is cleared.
  boolean number(long[] keys, int count, int mostNew, long[] ids) {
    int before = size;
    int most = Math.min(before + mostNew, MOST_ENTRIES);
    for (int at = known(keys, 0, count, ids); at < count; at = known(keys, at, count, ids)) {
      if (size == most) {
        size = before;
        return false;
      }
      add(keys[at]);
    }
    return true;
  }

  /// Finds ids up to the first key that is new, and gives its place.
  private int known(long[] keys, int from, int to, long[] ids) {
    for (int at = from; at < to; at++) {
      int found = slots[slotOf(keys[at])];
      if (found == 0) {
        return at;
      }
      ids[at] = found - 1L;
    }
    return to;
  }

  /// The slot that has the key, or else the empty one where it belongs.
  private int slotOf(long key) {
    int mask = slots.length - 1;
    int slot = Hashing.slot(key, Integer.bitCount(mask));
    while (slots[slot] != 0 && entries[slots[slot] - 1] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void add(long key) {
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * size);
      slots = new char[2 * slots.length];
      for (int id = 0; id < size; id++) {
        slots[slotOf(entries[id])] = (char) (id + 1);
      }
    }
    entries[size++] = key;
    slots[slotOf(key)] = (char) size;
  }
}
