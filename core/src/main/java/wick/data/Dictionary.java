package wick.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/// Gives each distinct symbol a small code. Any thread may use it.
///
/// Codes follow the order of arrival, which varies between runs: sort by [#ranks].
public final class Dictionary {
  /// The code of the empty text, which stands for null.
  public static final int NULL = 0;

  private final Map<String, Integer> codes = new HashMap<>(Map.of("", NULL));
  private volatile byte[][] texts = {{}};
  private volatile int size = 1;
  private Integer[] sorted = {};
  private int[] ranks = {};

  public synchronized int code(String text) {
    Integer known = codes.get(text);
    if (known != null) {
      return known;
    }
    int code = size;
    if (code > Limits.SYMBOLS) {
      throw new WickException(
          Text.format("the input has more than %,d distinct symbols", Limits.SYMBOLS),
          "check with wick inspect that the right column is the symbol");
    }
    byte[][] room = code < texts.length ? texts : Arrays.copyOf(texts, 2 * code);
    room[code] = text.getBytes(UTF_8);
    texts = room;
    codes.put(text, code);
    size = code + 1;
    return code;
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
