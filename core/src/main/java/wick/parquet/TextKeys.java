package wick.parquet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import wick.data.Hashing;
import wick.data.LongColumn;
import wick.data.TextColumn;
import wick.data.Words;

/// Gives the texts of a chunk their [Keys], with no allocation for a text that was met lately.
///
/// A short text is its own key: up to seven bytes, and their number in the eighth. A longer one
/// goes in a list, and its key is the complement of its place there.
final class TextKeys {
  private static final int LONGEST_IN_A_KEY = Long.BYTES - 1;
  private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;
  private static final int SLOT_BITS = 14;

  /// A text is looked for this far from its slot, and then takes the last place tried. If that
  /// gives another text a second key, it costs only a second entry in the dictionary.
  private static final int PROBES = 4;

  private final List<byte[]> texts = new ArrayList<>();

  /// The keys of long texts, or zero.
  private int[] slots = {};

  void fill(TextColumn column, int from, int count, long[] keys) {
    if (isConstant(column, from, from + count)) {
      Arrays.fill(keys, 0, count, key(column.bytes(), column.start(from), column.end(from)));
      return;
    }
    for (int at = 0; at < count; at++) {
      keys[at] = key(column.bytes(), column.start(from + at), column.end(from + at));
    }
  }

  /// Rows of one length that lie end to end are compared all at once, each with the next.
  private static boolean isConstant(TextColumn column, int from, int to) {
    int start = column.start(from);
    int length = column.end(from) - start;
    int end = start;
    for (int row = from; row < to; row++, end += length) {
      if (column.start(row) != end || column.end(row) != end + length) {
        return false;
      }
    }
    return Arrays.equals(column.bytes(), start, end - length, column.bytes(), start + length, end);
  }

  private long key(byte[] bytes, int start, int end) {
    int length = end - start;
    if (length > LONGEST_IN_A_KEY) {
      return longKey(bytes, start, end);
    }
    long text = word(bytes, start) & ~(-1L << (Byte.SIZE * length));
    return length == 0 ? LongColumn.NULL : text | ((long) length << LENGTH_SHIFT);
  }

  private static long word(byte[] bytes, int at) {
    return at <= bytes.length - Long.BYTES
        ? (long) Words.IN_BYTES.get(bytes, at)
        : (long) Words.IN_BYTES.get(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0);
  }

  private long longKey(byte[] bytes, int start, int end) {
    if (slots.length == 0) {
      slots = new int[(1 << SLOT_BITS) + PROBES];
    }
    int first = slotOf(bytes, start, end);
    int slot = first;
    for (; slots[slot] != 0; slot++) {
      byte[] known = texts.get(~slots[slot]);
      if (Arrays.equals(known, 0, known.length, bytes, start, end)) {
        return slots[slot];
      } else if (slot == first + PROBES) {
        break;
      }
    }
    slots[slot] = ~texts.size();
    texts.add(Arrays.copyOfRange(bytes, start, end));
    return slots[slot];
  }

  private static int slotOf(byte[] bytes, int start, int end) {
    long hash = word(bytes, end - Long.BYTES);
    for (int at = start; at < end - Long.BYTES; at += Long.BYTES) {
      hash = 31 * Long.rotateLeft(hash, 29) + word(bytes, at);
    }
    return Hashing.slot(hash, SLOT_BITS);
  }

  byte[] text(long key) {
    if (key < 0) {
      return texts.get((int) ~key);
    }
    byte[] text = new byte[(int) (key >>> LENGTH_SHIFT)];
    for (int at = 0; at < text.length; at++) {
      text[at] = (byte) (key >>> (Byte.SIZE * at));
    }
    return text;
  }
}
