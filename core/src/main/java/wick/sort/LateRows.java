package wick.sort;

import wick.data.Times;

/// Sorts rows by time where few are far from their place, as when a feed has several connections.
/// It is stable. For one thread.
final class LateRows {
  /// Past so many moves a row, a radix sort is quicker.
  private static final int MOST_MOVES = 3;

  private final int[] rows;
  private final long[] times;
  private long movesLeft;
  private int[] spareRows = {};
  private long[] spareTimes = {};

  /// @param column has the time of each of `rows`
  LateRows(int[] rows, long[] column) {
    this.rows = rows;
    this.movesLeft = (long) MOST_MOVES * rows.length;
    this.times = new long[rows.length];
    for (int at = 0; at < rows.length; at++) {
      times[at] = column[rows[at]];
    }
  }

  /// Sorts the places `[from, to)`. False if it has given up, with their ties still in order.
  boolean sort(int from, int to) {
    for (int start = Times.endOfRise(times, from, to), end;
        start < to && movesLeft >= 0;
        start = end) {
      end = Times.endOfRise(times, start, to);
      merge(from, start, end);
    }
    return movesLeft >= 0;
  }

  /// Merges the run `[start, end)` into the sorted places before it, from the back.
  private void merge(int from, int start, int end) {
    int count = end - start;
    if (spareRows.length < count) {
      spareRows = new int[2 * count];
      spareTimes = new long[2 * count];
    }
    System.arraycopy(rows, start, spareRows, 0, count);
    System.arraycopy(times, start, spareTimes, 0, count);
    int earlier = start - 1;
    for (int later = count - 1, at = end - 1; later >= 0; at--) {
      boolean isEarlierLast = earlier >= from && times[earlier] > spareTimes[later];
      times[at] = isEarlierLast ? times[earlier] : spareTimes[later];
      rows[at] = isEarlierLast ? rows[earlier--] : spareRows[later--];
    }
    movesLeft -= start - 1 - earlier;
  }
}
