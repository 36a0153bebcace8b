package wick.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/// Gives each distinct symbol a small code. Any thread may use it.
///
/// Codes follow the order of arrival, which varies between runs: sort by [#ranks].
public final class Dictionary {
  /// The code of the empty text, which stands for null.
  public static final int NULL = 0;

  /// A text of up to so many bytes is its own key. A longer one has a hash, which is negative.
  private static final int SHORT_BYTES = 7;

  /// Unknown to writers, so that no fixed set of symbols collides everywhere.
  private static final long SEED = new SplittableRandom().nextLong() | 1;

  /// Open addressing, with a key and its code side by side. No key is 0.
  private long[] slots = new long[2 * 16];

  private volatile byte[][] texts = {{}};
  private volatile int size = 1;
  private Integer[] sorted = {};
  private int[] ranks = {};

  public synchronized int code(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return find(utf8, 0, utf8.length);
  }

  /// The codes of `count` texts that each follow their length, as one little-endian int.
  public synchronized void codes(byte[] bytes, int from, int count, int[] into) {
    ByteBuffer lengths = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int end = from;
    for (int at = 0; at < count; at++) {
      int start = end + Integer.BYTES;
      end = start + lengths.getInt(end);
      into[at] = find(bytes, start, end);
    }
  }

  private int find(byte[] bytes, int from, int to) {
    if (from == to) {
      return NULL;
    }
    long key =
        to - from <= SHORT_BYTES
            ? word(bytes, from, to) | (long) (to - from) << 56
            : hash(bytes, from, to);
    for (int slot = firstSlot(key); slots[slot] != 0; slot = (slot + 2) & (slots.length - 1)) {
      int code = (int) slots[slot + 1];
      if (slots[slot] == key
          && (key > 0 || Arrays.equals(texts[code], 0, texts[code].length, bytes, from, to))) {
        return code;
      }
    }
    return add(key, Arrays.copyOfRange(bytes, from, to));
  }

  /// Fewer than eight bytes.
  private static long word(byte[] bytes, int from, int to) {
    return from + Long.BYTES > bytes.length
        ? word(Arrays.copyOfRange(bytes, from, from + Long.BYTES), 0, to - from)
        : Words.first((long) Words.IN_BYTES.get(bytes, from), to - from);
  }

  private static long hash(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    for (int at = from; at < to; at += Long.BYTES) {
      long mixed = hash ^ (long) Words.IN_BYTES.get(bytes, Math.min(at, to - Long.BYTES));
      hash = Math.multiplyHigh(mixed, SEED) ^ (mixed * SEED);
    }
    return hash | Long.MIN_VALUE;
  }

  private int firstSlot(long key) {
    return 2
        * Hashing.slot(
            (key * SEED) ^ (key >>> 29), Integer.numberOfTrailingZeros(slots.length) - 1);
  }

  private int add(long key, byte[] utf8) {
    int code = size;
    if (code > Limits.SYMBOLS) {
      throw new WickException(
          Text.format("the input has more than %,d distinct symbols", Limits.SYMBOLS),
          "check with wick inspect that the right column is the symbol");
    }
    byte[][] room = code < texts.length ? texts : Arrays.copyOf(texts, 2 * code);
    room[code] = utf8;
    texts = room;
    if (5 * code > slots.length) {
      long[] old = slots;
      slots = new long[2 * old.length];
      for (int slot = 0; slot < old.length; slot += 2) {
        if (old[slot] != 0) {
          link(old[slot], old[slot + 1]);
        }
      }
    }
    link(key, code);
    size = code + 1;
    return code;
  }

  private void link(long key, long code) {
    int slot = firstSlot(key);
    while (slots[slot] != 0) {
      slot = (slot + 2) & (slots.length - 1);
    }
    slots[slot] = key;
    slots[slot + 1] = code;
  }

  /// One more than the highest code.
  public int size() {
    return size;
  }

  public String text(int code) {
    return new String(texts[code], UTF_8);
  }

  /// The dictionary's own array, which callers must not change.
  public byte[] utf8(int code) {
    return texts[code];
  }

  /// Compares two symbols in byte order.
  public int compare(int code, int other) {
    return Arrays.compareUnsigned(texts[code], texts[other]);
  }

  /// Each code's place in byte order, for the codes given out so far.
  public synchronized int[] ranks() {
    int known = ranks.length;
    if (known < size) {
      // Keeping the earlier order lets the sort merge the newcomers in.
      sorted = Arrays.copyOf(sorted, size);
      for (int code = known; code < size; code++) {
        sorted[code] = code;
      }
      Arrays.sort(sorted, this::compare);
      ranks = new int[size];
      for (int rank = 0; rank < size; rank++) {
        ranks[sorted[rank]] = rank;
      }
    }
    return ranks;
  }
}
