package wick.bars;

import wick.data.Batch;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;

/// A column's greatest value or, with the sign -1, its least.
record Extreme(String name, Field column, int sign) implements OneColumn {
  @Override
  public Field result() {
    return new Field(name, column.type());
  }

  @Override
  public Folder folder() {
    return (rows, runs, state) -> {
      Column values = rows.column(column.name());
      Column extremes = state.column(name);
      for (int run = 0; run < runs.count; run++) {
        offer(extremes, runs.slots[run], values, runs.bounds[run], runs.bounds[run + 1]);
      }
    };
  }

  @Override
  public void merge(Batch state, int[] into, Batch parts, int[] from, int count) {
    Column values = parts.column(name);
    Column extremes = state.column(name);
    for (int i = 0; i < count; i++) {
      offer(extremes, into[i], values, from[i], from[i] + 1);
    }
  }

  private void offer(Column extremes, int slot, Column values, int from, int to) {
    if (extremes instanceof DoubleColumn doubles) {
      offer(doubles.values(), slot, ((DoubleColumn) values).values(), from, to);
    } else {
      offer(((LongColumn) extremes).values(), slot, ((LongColumn) values).values(), from, to);
    }
  }

  private void offer(double[] extremes, int slot, double[] values, int from, int to) {
    double best = extremes[slot];
    for (int row = from; row < to; row++) {
      if (sign * values[row] > sign * best || Double.isNaN(best)) {
        best = values[row];
      }
    }
    extremes[slot] = best;
  }

  private void offer(long[] extremes, int slot, long[] values, int from, int to) {
    long best = extremes[slot];
    for (int row = from; row < to; row++) {
      // Null is its own negative, so it stays the least of all.
      if (sign * values[row] > sign * best) {
        best = values[row];
      }
    }
    extremes[slot] = best;
  }
}
