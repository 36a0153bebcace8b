package wick.bars;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Type;

/// How many ticks a bar holds.
///
/// @param column for rolling bars up, the integer column that counts each one's ticks
public record Count(@Nullable String column) implements Aggregate {
  @Override
  public List<Field> state() {
    return List.of(new Field(Names.COUNT, Type.INTEGER));
  }

  @Override
  public List<Field> results() {
    return state();
  }

  @Override
  public Folder folder() {
    return column == null
        ? Count::countRows
        : (rows, runs, state) -> sum(rows.longs(column), runs, state);
  }

  private static void countRows(Batch rows, Runs runs, Batch state) {
    long[] counts = state.longs(Names.COUNT);
    for (int run = 0; run < runs.count; run++) {
      add(counts, runs.slots[run], runs.bounds[run + 1] - runs.bounds[run]);
    }
  }

  private static void sum(long[] amounts, Runs runs, Batch state) {
    long[] counts = state.longs(Names.COUNT);
    for (int run = 0; run < runs.count; run++) {
      for (int row = runs.bounds[run]; row < runs.bounds[run + 1]; row++) {
        add(counts, runs.slots[run], amounts[row]);
      }
    }
  }

  static void add(long[] counts, int slot, long amount) {
    if (amount != LongColumn.NULL) {
      counts[slot] = counts[slot] == LongColumn.NULL ? amount : counts[slot] + amount;
    }
  }

  @Override
  public void merge(Batch state, int[] into, Batch parts, int[] from, int count) {
    long[] counts = state.longs(Names.COUNT);
    long[] amounts = parts.longs(Names.COUNT);
    for (int i = 0; i < count; i++) {
      add(counts, into[i], amounts[from[i]]);
    }
  }

  @Override
  public List<Column> finish(Batch state) {
    return List.of(state.column(Names.COUNT));
  }

  @Override
  public void fill(Batch bars, int from, int to, Fill fill, Batch earlier, int previous) {
    Arrays.fill(bars.longs(Names.COUNT), from, to, 0);
  }
}
