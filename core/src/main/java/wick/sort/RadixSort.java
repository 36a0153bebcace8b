package wick.sort;

/// A stable sort of row numbers by 64-bit keys, in time linear in the rows. For one thread.
final class RadixSort {
  private static final int DIGIT_BITS = 11;

  private final int count;
  private int[] rows;
  private long[] keys;
  private int[] spareRows = {};
  private long[] spareKeys = {};

  /// Will sort the first `count` of `rows`.
  RadixSort(int[] rows, int count) {
    this.rows = rows;
    this.count = count;
    this.keys = new long[count];
  }

  int[] rows() {
    return rows;
  }

  void byValue(long[] column) {
    for (int i = 0; i < count; i++) {
      keys[i] = column[rows[i]];
    }
    sort();
  }

  void byRank(int[] codes, int[] ranks) {
    for (int i = 0; i < count; i++) {
      keys[i] = ranks[codes[rows[i]]];
    }
    sort();
  }

  private void sort() {
    int sortedUpTo = 1;
    while (sortedUpTo < count && keys[sortedUpTo - 1] <= keys[sortedUpTo]) {
      sortedUpTo++;
    }
    if (sortedUpTo >= count) {
      return;
    }
    long least = Long.MAX_VALUE;
    for (int i = 0; i < count; i++) {
      least = Math.min(least, keys[i]);
    }
    long varying = 0;
    for (int i = 0; i < count; i++) {
      keys[i] -= least;
      varying |= keys[i];
    }
    // Only the bits that vary need passes, shared out evenly.
    int low = Long.numberOfTrailingZeros(varying);
    int high = Long.SIZE - Long.numberOfLeadingZeros(varying);
    int bits = Math.ceilDiv(high - low, Math.ceilDiv(high - low, DIGIT_BITS));
    if (spareRows.length == 0) {
      spareRows = new int[count];
      spareKeys = new long[count];
    }
    for (int shift = low; shift < high; shift += bits) {
      distribute(shift, (1 << bits) - 1);
    }
  }

  private void distribute(int shift, int mask) {
    long[] fromKeys = keys;
    int[] fromRows = rows;
    long[] toKeys = spareKeys;
    int[] toRows = spareRows;
    int[] starts = new int[mask + 2];
    for (int i = 0; i < count; i++) {
      starts[1 + ((int) (fromKeys[i] >>> shift) & mask)]++;
    }
    for (int digit = 0; digit < mask; digit++) {
      starts[digit + 1] += starts[digit];
    }
    for (int i = 0; i < count; i++) {
      int to = starts[(int) (fromKeys[i] >>> shift) & mask]++;
      toKeys[to] = fromKeys[i];
      toRows[to] = fromRows[i];
    }
    keys = toKeys;
    rows = toRows;
    spareKeys = fromKeys;
    spareRows = fromRows;
  }
}
