package wick.bars;

import java.util.List;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Edge;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Type;

/// A column's first or last value. Ties go as they do for [Ohlc].
record Pick(String name, Field column, Edge edge, Dictionary symbols) implements OneColumn {
  @Override
  public Field result() {
    return new Field(name, column.type());
  }

  @Override
  public List<Field> state() {
    return List.of(result(), new Field(time(), Type.INTEGER), new Field(tie(), Type.INTEGER));
  }

  private String time() {
    return OneColumn.hidden(name, "time");
  }

  private String tie() {
    return OneColumn.hidden(name, "tie");
  }

  @Override
  public Folder folder() {
    return (rows, runs, state) -> {
      Column values = rows.column(column.name());
      long[] times = rows.longs(Names.TIME);
      int[] codes = rows.symbols(Names.SYM).codes();
      Picks picks = picks(state);
      for (int run = 0; run < runs.count; run++) {
        int row = outermost(values, runs.bounds[run], runs.bounds[run + 1]);
        if (row >= 0) {
          offer(picks, runs.slots[run], values, row, times[row], Ohlc.tie(codes[row], runs.order));
        }
      }
    };
  }

  /// The row of `[from, to)` with a value that is nearest to the edge, or -1.
  private int outermost(Column values, int from, int to) {
    for (int step = 0; step < to - from; step++) {
      int row = edge == Edge.START ? from + step : to - 1 - step;
      if (!values.isNull(row)) {
        return row;
      }
    }
    return -1;
  }

  @Override
  public void merge(Batch state, int[] into, Batch parts, int[] from, int count) {
    Picks picks = picks(state);
    Picks part = picks(parts);
    for (int i = 0; i < count; i++) {
      int row = from[i];
      if (!part.values.isNull(row)) {
        offer(picks, into[i], part.values, row, part.times.values()[row], part.ties.values()[row]);
      }
    }
  }

  private record Picks(Column values, LongColumn times, LongColumn ties) {}

  private Picks picks(Batch state) {
    return new Picks(
        state.column(name), (LongColumn) state.column(time()), (LongColumn) state.column(tie()));
  }

  private void offer(Picks picks, int slot, Column values, int row, long time, long tie) {
    long[] times = picks.times.values();
    long[] ties = picks.ties.values();
    boolean isEarlier =
        time < times[slot] || (time == times[slot] && Ohlc.compare(tie, ties[slot], symbols) < 0);
    if (picks.values.isNull(slot) || isEarlier == (edge == Edge.START)) {
      picks.values.copy(values, row, row + 1, slot);
      times[slot] = time;
      ties[slot] = tie;
    }
  }
}
