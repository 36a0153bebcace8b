package wick.parquet;

import wick.data.LongColumn;

/// Which rows of a data page have a value. The page opens with this, and omits its nulls.
///
/// ```
/// length: 4 bytes | one run of a bit for each row, which is repeated if no row is null
/// ```
final class Levels {
  private final long[] levels = new long[Cuts.PAGE_ROWS];
  private final PageBuffer run = new PageBuffer();

  /// Writes the levels, and packs the keys that are not null at the front. Gives their number.
  int write(long[] keys, int rows, boolean hasNull, PageBuffer out) {
    int count = hasNull ? dropNulls(keys, rows) : rows;
    run.clear();
    if (count == rows) {
      Runs.writeRepeated(1, rows, 1, run);
    } else {
      Runs.writePacked(levels, rows, 1, run);
    }
    out.put(run.size(), Integer.BYTES);
    out.put(run.bytes(), run.size());
    return count;
  }

  private int dropNulls(long[] keys, int rows) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      long key = keys[row];
      int level = key == LongColumn.NULL ? 0 : 1;
      levels[row] = level;
      keys[count] = key;
      count += level;
    }
    return count;
  }
}
