package wick.bars;

import java.util.Arrays;
import wick.data.Batch;
import wick.data.Names;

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
    int[] bounds = runs.bounds;
    int[] slots = runs.slots;
    int count = 0;
    for (int row = 0; row < rows; ) {
      int key = rowKeys[row];
      int symbol = symbols[row];
      long time = times[row];
      int at = STRIDE * key;
      if (at >= recent.length || time >= recent[at + END] || time < recent[at + START]) {
        moveTo(key, time);
      }
      long end = recent[at + END];
      for (row++;
          row < rows
              && rowKeys[row] == key
              && symbols[row] == symbol
              && times[row] >= time
              && times[row] < end;
          row++) {
        time = times[row];
      }
      slots[count] = (int) recent[at + SLOT];
      bounds[++count] = row;
    }
    runs.count = count;
    state.addNulls(size - before);
    System.arraycopy(starts, before, state.longs(Names.TIME), before, size - before);
    System.arraycopy(keys, before, state.symbols(BarBuilder.KEY).codes(), before, size - before);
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
  private int probe(int key, long start) {
    long hash = (start + key * 0xC2B2AE3D27D4EB4FL) * 0x9E3779B97F4A7C15L;
    hash = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L;
    int entry = (int) (hash >>> (Long.numberOfLeadingZeros(index.length) + 1));
    while (index[entry] != 0
        && (starts[index[entry] - 1] != start || keys[index[entry] - 1] != key)) {
      entry = (entry + 1) & (index.length - 1);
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
