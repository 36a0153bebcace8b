package wick.parquet;

import dev.hardwood.metadata.Statistics;
import java.util.Arrays;
import wick.data.Words;

/// Finds the least and greatest value of a chunk, and counts its nulls. Readers skip it by them.
final class Bounds {
  /// Longer text would swell the footer, so such a chunk goes without bounds.
  private static final int MOST_TEXT_BYTES = 256;

  private final Keys source;
  private boolean isEmpty = true;
  private long least;
  private long greatest;
  private long nulls;

  Bounds(Keys source) {
    this.source = source;
  }

  void addNulls(int count) {
    nulls += count;
  }

  /// Takes in the first `count` of `keys`, at least one.
  void include(long[] keys, int count) {
    if (isEmpty) {
      least = keys[0];
      greatest = keys[0];
      isEmpty = false;
    }
    switch (source.type) {
      case TIME, INTEGER, BOOLEAN -> includeLongs(keys, count);
      case DOUBLE, DECIMAL -> includeDoubles(keys, count);
      case SYMBOL, TEXT -> includeTexts(keys, count);
    }
  }

  private void includeLongs(long[] keys, int count) {
    long min = least;
    long max = greatest;
    for (int at = 0; at < count; at++) {
      min = Math.min(min, keys[at]);
      max = Math.max(max, keys[at]);
    }
    least = min;
    greatest = max;
  }

  private void includeDoubles(long[] keys, int count) {
    for (int at = 0; at < count; at++) {
      double value = Double.longBitsToDouble(keys[at]);
      if (value < Double.longBitsToDouble(least)) {
        least = keys[at];
      } else if (value > Double.longBitsToDouble(greatest)) {
        greatest = keys[at];
      }
    }
  }

  private void includeTexts(long[] keys, int count) {
    byte[] min = source.text(least);
    byte[] max = source.text(greatest);
    for (int at = 0; at < count; at++) {
      byte[] text = source.text(keys[at]);
      if (Arrays.compareUnsigned(text, min) < 0) {
        least = keys[at];
        min = text;
      } else if (Arrays.compareUnsigned(text, max) > 0) {
        greatest = keys[at];
        max = text;
      }
    }
  }

  Statistics statistics() {
    if (!isEmpty) {
      byte[] min = bound(least, /* isLeast= */ true);
      byte[] max = bound(greatest, /* isLeast= */ false);
      if (Math.max(min.length, max.length) <= MOST_TEXT_BYTES) {
        return new Statistics(min, max, nulls, null, false);
      }
    }
    return new Statistics(null, null, nulls, null, false);
  }

  private byte[] bound(long key, boolean isLeast) {
    return switch (source.type) {
      case TIME, INTEGER -> bytes(key);
      case BOOLEAN -> new byte[] {(byte) key};
      // The format wants a least value of zero to be given as -0.0.
      case DOUBLE, DECIMAL -> bytes(isLeast && key == 0 ? Double.doubleToRawLongBits(-0.0) : key);
      case SYMBOL, TEXT -> source.text(key);
    };
  }

  private static byte[] bytes(long word) {
    byte[] bytes = new byte[Long.BYTES];
    Words.IN_BYTES.set(bytes, 0, word);
    return bytes;
  }
}
