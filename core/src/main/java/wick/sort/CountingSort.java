package wick.sort;

/// Orders rows by a small number, in two passes.
public final class CountingSort {
  private CountingSort() {}

  /// The first `rows` rows by their bucket, and within one in their own order.
  ///
  /// @param ends a zero for each bucket, which becomes the place where its rows end
  public static int[] order(int[] buckets, int rows, int[] ends) {
    for (int row = 0; row < rows; row++) {
      ends[buckets[row]]++;
    }
    for (int bucket = 0, start = 0; bucket < ends.length; bucket++) {
      int size = ends[bucket];
      ends[bucket] = start;
      start += size;
    }
    int[] order = new int[rows];
    for (int row = 0; row < rows; row++) {
      order[ends[buckets[row]]++] = row;
    }
    return order;
  }
}
