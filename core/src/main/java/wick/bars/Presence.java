package wick.bars;

import java.util.Arrays;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Field;
import wick.data.Type;

/// How many of a bar's rows have a value in a column.
record Presence(String name, String column) implements OneColumn {
  @Override
  public Field result() {
    return new Field(name, Type.INTEGER);
  }

  @Override
  public Folder folder() {
    return (rows, runs, state) -> {
      Column values = rows.column(column);
      long[] counts = state.longs(name);
      for (int run = 0; run < runs.count; run++) {
        int present = 0;
        for (int row = runs.bounds[run]; row < runs.bounds[run + 1]; row++) {
          present += values.isNull(row) ? 0 : 1;
        }
        Count.add(counts, runs.slots[run], present);
      }
    };
  }

  @Override
  public void merge(Batch state, int[] into, Batch parts, int[] from, int count) {
    long[] counts = state.longs(name);
    long[] amounts = parts.longs(name);
    for (int i = 0; i < count; i++) {
      Count.add(counts, into[i], amounts[from[i]]);
    }
  }

  @Override
  public void fill(Batch bars, int from, int to, Fill fill, Batch earlier, int previous) {
    Arrays.fill(bars.longs(name), from, to, 0);
  }
}
