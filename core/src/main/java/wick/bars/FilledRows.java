package wick.bars;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Rows;
import wick.data.SerialRows;

/// Bars, with one added for each empty window between two of the same key.
final class FilledRows extends SerialRows {
  private static final int BATCH_ROWS = 16_384;

  private final WindowRule rule;
  private final List<Aggregate> aggregates;
  private final Fill fill;
  private final Window window = new Window();

  /// The bars being passed on, and the next of them.
  private @Nullable Batch bars;

  private int row;

  /// The last bar with ticks that was passed on, and the start of the window that is due next.
  private @Nullable Batch earlier;

  private int previous;
  private int key = -1;
  private long due;

  FilledRows(Rows source, WindowRule rule, List<Aggregate> aggregates, Fill fill, int threads) {
    super(source, threads);
    this.rule = rule;
    this.aggregates = aggregates;
    this.fill = fill;
  }

  @Override
  protected @Nullable Batch next() {
    Batch source = bars;
    if (source == null || row == source.rows()) {
      bars = source = pull();
      row = 0;
    }
    if (source == null) {
      return null;
    }
    Batch out = source.emptyCopy();
    long[] starts = source.longs(Names.TIME);
    int[] keys = source.symbols(BarBuilder.KEY).codes();
    while (row < source.rows() && out.rows() < BATCH_ROWS) {
      int from = row;
      for (; row < source.rows() && (keys[row] != key || starts[row] <= due); row++) {
        key = keys[row];
        due = after(starts[row]);
        earlier = source;
        previous = row;
      }
      out.append(source, from, row);
      if (row < source.rows()) {
        addEmptyBars(out, starts[row]);
      }
    }
    return out;
  }

  private void addEmptyBars(Batch out, long before) {
    int from = out.rows();
    int to = from;
    LongColumn starts = (LongColumn) out.column(Names.TIME);
    for (; due < before && to < BATCH_ROWS; due = after(due)) {
      starts.reserve(to + 1);
      starts.values()[to++] = due;
    }
    out.resize(to);
    Arrays.fill(out.symbols(BarBuilder.KEY).codes(), from, to, key);
    for (int index = 2; index < out.schema().size(); index++) {
      out.column(index).setNulls(from, to);
    }
    for (Aggregate aggregate : aggregates) {
      aggregate.fill(out, from, to, fill, requireNonNull(earlier), previous);
    }
  }

  private long after(long start) {
    rule.locate(start, window);
    return rule.nextStart(window);
  }
}
