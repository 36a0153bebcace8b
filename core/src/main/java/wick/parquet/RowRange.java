package wick.parquet;

import java.nio.ByteBuffer;

/// Finds from a page's [Levels] which of its values belong to the rows being read.
final class RowRange {
  private final long[] levels = new long[Cuts.PAGE_ROWS];
  private int from;
  private int to;
  private int firstValue;
  private int endValue;

  /// Takes the page's rows `[from, to)`, and moves `in` from its levels on to its values.
  void locate(ByteBuffer in, int from, int to) {
    this.from = from;
    this.to = to;
    int length = in.getInt();
    int start = in.position();
    if (Runs.isPacked(in.get(start))) {
      Runs.read(in, 1, 0, to, levels);
      firstValue = valuesIn(0, from);
      endValue = firstValue + valuesIn(from, to);
    } else {
      firstValue = from;
      endValue = to;
    }
    in.position(start + length);
  }

  private int valuesIn(int start, int end) {
    long count = 0;
    for (int row = start; row < end; row++) {
      count += levels[row];
    }
    return (int) count;
  }

  int firstValue() {
    return firstValue;
  }

  int endValue() {
    return endValue;
  }

  /// Moves the values at the front of `values` apart to their rows, with `absent` in the gaps.
  void spread(long[] values, long absent) {
    int left = endValue - firstValue;
    for (int row = to - from - 1; row >= left; row--) {
      values[row] = levels[from + row] == 0 ? absent : values[--left];
    }
  }
}
