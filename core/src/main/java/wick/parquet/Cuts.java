package wick.parquet;

import java.util.Arrays;
import wick.data.Batch;

/// Where row groups and pages end. Wide rows end both early.
final class Cuts {
  /// Enough to pay for a dictionary, and few enough to be skipped well.
  static final int GROUP_ROWS = 1 << 18;

  static final long GROUP_BYTES = 16 << 20;

  /// [PageReader] has room for this many rows, so lowering it would leave stored files unreadable.
  static final int PAGE_ROWS = 1 << 14;

  private static final long PAGE_BYTES = 4 << 20;

  private Cuts() {}

  /// The end of the row group that starts at `from`.
  static int endOfGroup(Batch rows, int from, int to, Grain grain) {
    return end(rows, from, Math.min(to - from, grain.groupRows()), GROUP_BYTES);
  }

  /// The first row of each page of the row group `[from, to)`, and then `to`.
  static int[] pages(Batch rows, int from, int to, Grain grain) {
    int[] cuts = {from};
    for (int row = from; row < to; ) {
      row = end(rows, row, Math.min(to - row, grain.pageRows), PAGE_BYTES);
      cuts = Arrays.copyOf(cuts, cuts.length + 1);
      cuts[cuts.length - 1] = row;
    }
    return cuts;
  }

  private static int end(Batch rows, int from, int mostRows, long mostBytes) {
    int count = mostRows;
    while (count > 1 && rows.encodedBytes(from, from + count) > mostBytes) {
      count /= 2;
    }
    return from + count;
  }
}
