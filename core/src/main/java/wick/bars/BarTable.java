package wick.bars;

import java.util.Arrays;
import wick.data.Batch;
import wick.data.Hashing;
import wick.data.Names;
import wick.data.Stints;
import wick.data.SymbolColumn;
import wick.data.Times;

/// One thread's partial bars, and the way from a row to its bar.
///
/// Rows in time order only ever touch their key's latest bar, or open the next. A hash index is
/// built only when a row goes back to an earlier one.
final class BarTable {
  /// For each key: the window and slot of the bar last used, and the latest start seen.
  private static final int START = 0;

  private static final int END = 1;
  private static final int SLOT = 2;
  private static final int LATEST = 3;
  private static final int STRIDE = 4;

  private final WindowRule rule;
  private final Batch state;

  /// A little over, so that neighbouring bars never round to one number.
  private final double barsPerNano;

  private final Window window = new Window();
  private long[] recent = {};
  private long[] starts = {};
  private int[] keys = {};
  private int size;
  private int keyCount;

  /// Open addressing: each entry is a slot plus one. Slots under [#indexed] are in it.
  private int[] index = {};

  private int indexed;
  private int lookUps;

  /// `state` has the columns `time` and [BarBuilder#KEY], and then the aggregates'.
  BarTable(WindowRule rule, Batch state) {
    this.rule = rule;
    this.state = state;
    this.barsPerNano = 1.25 / (double) rule.roughNanos();
  }

  Batch state() {
    return state;
  }

  int keyCount() {
    return keyCount;
  }

  /// Whether rows often go back to earlier bars, so that keeping more bars at hand pays.
  boolean isRevisited() {
    return lookUps > size / 2;
  }

  /// Cuts the rows into runs, and opens the bars that they need.
  void assign(long[] times, int[] rowKeys, int[] symbols, int rows, Runs runs) {
    runs.reserve(rows);
    int before = size;
    if (starts.length < size + rows) {
      starts = Arrays.copyOf(starts, 2 * (size + rows));
      keys = Arrays.copyOf(keys, starts.length);
    }
    runs.count = 0;
    int row = 0;
    if (!SymbolColumn.areInterleaved(symbols, rows)) {

      for (int stretches = 0; row < rows && Stints.stillPay(stretches, row); stretches++) {
        int end = Times.endOfRise(times, row, SymbolColumn.endOfRun(symbols, row, rows));
        end = SymbolColumn.endOfRun(rowKeys, row, end);
        assignRising(times, rowKeys[row], row, end, runs);
        row = end;
      }
    }
    assignEach(times, rowKeys, row, rows, runs);
    state.addNulls(size - before);
    System.arraycopy(starts, before, state.longs(Names.TIME), before, size - before);
    System.arraycopy(keys, before, state.symbols(BarBuilder.KEY).codes(), before, size - before);
  }

  /// Rows of one key, in time order.
  private void assignRising(long[] times, int key, int from, int to, Runs runs) {
    for (int row = from; row < to; ) {
      int slot = slotOf(key, times[row]);
      long end = recent[STRIDE * key + END];
      row = times[to - 1] < end ? to : firstFrom(times, row, end);
      runs.add(slot, row);
    }
  }

  private static int firstFrom(long[] times, int from, long time) {
    int row = from + 1;
    while (times[row] < time) {
      row++;
    }
    return row;
  }

  private void assignEach(long[] times, int[] rowKeys, int from, int to, Runs runs) {
    for (int row = from; row < to; row++) {
      runs.add(slotOf(rowKeys[row], times[row]), row + 1);
    }
  }

  private int slotOf(int key, long time) {
    int at = STRIDE * key;
    if (at >= recent.length || !isWithin(time, recent[at + START], recent[at + END])) {
      moveTo(key, time);
    }
    return (int) recent[at + SLOT];
  }

  /// One comparison, not two: for rows in no order, either of the two would be a toss-up.
  private static boolean isWithin(long time, long from, long before) {
    return Long.compareUnsigned(time - from, before - from) < 0;
  }

  private void moveTo(int key, long time) {
    int at = STRIDE * key;
    if (at >= recent.length) {
      recent = Arrays.copyOf(recent, 2 * (at + STRIDE));
    }
    rule.locate(time, window);
    boolean newKey = recent[at + START] == recent[at + END];
    int slot = newKey || window.start > recent[at + LATEST] ? -1 : find(key, window.start);
    if (slot < 0) {
      slot = size++;
      starts[slot] = window.start;
      keys[slot] = key;
      recent[at + LATEST] = newKey ? window.start : Math.max(recent[at + LATEST], window.start);
      keyCount += newKey ? 1 : 0;
    }
    recent[at + START] = window.start;
    recent[at + END] = window.end;
    recent[at + SLOT] = slot;
  }

  /// The bar's slot, or -1.
  private int find(int key, long start) {
    lookUps++;
    if (index.length < 2 * size + 2) {
      index = new int[Integer.highestOneBit(size + 1) * 8];
      indexed = 0;
    }
    for (; indexed < size; indexed++) {
      index[probe(keys[indexed], starts[indexed])] = indexed + 1;
    }
    return index[probe(key, start)] - 1;
  }

  /// The entry that has the bar, or else the free one where it belongs.
  ///
  /// A key's bars take neighbouring entries, so the stretch of time in hand stays in the cache.
  /// After a collision the steps are random, since the neighbours are likely to be taken too.
  private int probe(int key, long start) {
    int mask = index.length - 1;
    int entry = ((int) (long) ((double) start * barsPerNano) + Hashing.slot(key, 31)) & mask;
    while (index[entry] != 0
        && (starts[index[entry] - 1] != start || keys[index[entry] - 1] != key)) {
      entry = (entry + (Hashing.slot(start + key, 31) | 1)) & mask;
    }
    return entry;
  }

  void clear() {
    for (int slot = 0; slot < size; slot++) {
      recent[STRIDE * keys[slot] + START] = 0;
      recent[STRIDE * keys[slot] + END] = 0;
    }
    index = new int[0];
    state.clear();
    size = keyCount = indexed = lookUps = 0;
  }
}
