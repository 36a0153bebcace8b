package wick.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;
import wick.data.Hashing;

/// Numbers the distinct keys of a chunk, and encodes pages of those numbers.
///
/// A number takes a whole byte or two. That wastes bits, but lets zstd see the patterns in a
/// price's moves, which tight packing would smear across bytes.
final class KeyDictionary {
  private static final int FIRST_ENTRIES = 1 << 13;

  /// More would spare collisions, but not stay in the cache.
  private static final int SLOTS_AN_ENTRY = 4;

  private char[] ids = {};
  private long[] entries = new long[FIRST_ENTRIES];
  private int size;

  /// Open addressing. A slot holds an id plus one, or zero.
  private char[] slots = new char[FIRST_ENTRIES * SLOTS_AN_ENTRY];

  /// Starts afresh with the first `count` of `keys`. False where there are none, or too many differ
  /// for a dictionary to pay.
  boolean number(long[] keys, int count) {
    if (ids.length < count) {
      ids = new char[count];
    }
    size = 0;
    // The next chunk is likely to need as much room as the last.
    Arrays.fill(slots, (char) 0);
    if (count > 1 && Arrays.equals(keys, 0, count - 1, keys, 1, count)) {
      Arrays.fill(ids, 0, count, add(keys[0]));
      return true;
    }
    int most = Math.min(count / 2, Character.MAX_VALUE - 1);
    for (int at = 0; at < count && size <= most; at++) {
      ids[at] = idOf(keys[at]);
    }
    return count > 0 && size <= most;
  }

  private char idOf(long key) {
    int slot = slotOf(key);
    return slots[slot] == 0 ? add(key) : (char) (slots[slot] - 1);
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

  private char add(long key) {
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * size);
      slots = new char[2 * slots.length];
      for (int id = 0; id < size; id++) {
        slots[slotOf(entries[id])] = (char) (id + 1);
      }
    }
    entries[size] = key;
    slots[slotOf(key)] = (char) (size + 1);
    return (char) size++;
  }

  /// The distinct keys, each at its id.
  long[] entries() {
    return Arrays.copyOf(entries, size);
  }

  /// Writes the ids `[from, to)` as a page's values: their width in bits, then one run.
  void write(int from, int to, PageBuffer page) {
    int count = to - from;
    int bits = size <= 1 << Byte.SIZE ? Byte.SIZE : Character.SIZE;
    page.write(bits);
    if (size == 1) {
      Runs.repeated(0, count, page);
    } else {
      Runs.packed(count, bits, page, () -> pack(from, to, bits, page.extend(count * bits / 8)));
    }
  }

  private void pack(int from, int to, int bits, ByteBuffer out) {
    if (bits == Character.SIZE) {
      out.asCharBuffer().put(ids, from, to - from);
    } else {
      for (int at = from; at < to; at++) {
        out.put((byte) ids[at]);
      }
    }
  }
}
