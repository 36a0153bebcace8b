package wick.sort;

/// Orders rows by a small number, in two passes.
public final class CountingSort {
  private CountingSort() {}

  /// The first `rows` rows by their bucket, and within one in their own order.
  public static int[] order(int[] buckets, int rows, int bucketCount) {
    int[] starts = new int[bucketCount + 1];
    for (int row = 0; row < rows; row++) {
      starts[buckets[row] + 1]++;
    }
    for (int bucket = 1; bucket < bucketCount; bucket++) {
      starts[bucket] += starts[bucket - 1];
    }
    int[] order = new int[rows];
    for (int row = 0; row < rows; row++) {
      order[starts[buckets[row]]++] = row;
    }
    return order;
  }
}
