package wick.parquet;

import java.util.Arrays;
import wick.data.Words;

/// The page being built. One buffer serves page after page.
final class PageBuffer {
  private byte[] bytes = {};
  private int size;

  /// Must be taken again after anything is added.
  byte[] bytes() {
    return bytes;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  /// Adds `length` bytes for the caller to set, and gives the place of the first. There is room to
  /// store two whole words at any of them, or just after the last.
  int extend(int length) {
    int needed = Math.addExact(size + 2 * Long.BYTES, length);
    if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, needed));
    }
    size += length;
    return size - length;
  }

  /// Adds the `length` lowest bytes of `value`, lowest first.
  void put(long value, int length) {
    int at = extend(length);
    Words.IN_BYTES.set(bytes, at, value);
  }

  void put(byte[] some, int length) {
    int at = extend(length);
    System.arraycopy(some, 0, bytes, at, length);
  }
}
