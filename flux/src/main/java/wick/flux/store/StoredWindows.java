package wick.flux.store;

import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.bars.EpochWindows;
import wick.data.Batch;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Type;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.Step;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxLimits;
import wick.store.Span;

/// The windows of an `aggregateWindow` within a range, and how its rows are timed.
record StoredWindows(EpochWindows grid, Span range, boolean timesByStart, boolean createEmpty) {
  /// Null for windows that overlap or leave gaps, and for whatever else is left to the builtin.
  static @Nullable StoredWindows of(Step.AggregateWindow step, Span range) {
    FluxDuration every = step.every();
    if (!every.equals(step.period())
        || every.isNegative()
        || (every.months() == 0) == (every.nanos() == 0)
        || every.equals(FluxDuration.INFINITE)
        || !step.column().equals(Columns.VALUE)
        || !step.timeDst().equals(Columns.TIME)
        || !Set.of(Columns.START, Columns.STOP).contains(step.timeSrc())) {
      return null;
    }
    FluxDuration offset = step.offset();
    EpochWindows grid =
        new EpochWindows(
            every.months(), every.nanos(), offset.months(), offset.nanos(), step.location());
    double count =
        (double) grid.numberOf(range.before() - 1) - (double) grid.numberOf(range.from());
    return step.createEmpty() && count >= FluxLimits.WINDOWS
        ? null
        : new StoredWindows(grid, range, step.timeSrc().equals(Columns.START), step.createEmpty());
  }

  /// The result, from a table that has a row for each window with a value, timed by its start.
  FluxTable present(FluxTable sparse, Fold fold, Allowance allowance) {
    FluxTable rows =
        createEmpty ? new FluxTable(sparse.head(), new Filler(sparse, fold, allowance)) : sparse;
    return rows.map(rows.head(), this::label);
  }

  private Batch label(Batch rows) {
    long[] starts = rows.longs(Columns.TIME);
    long[] times = new long[rows.rows()];
    for (int row = 0; row < times.length; row++) {
      long start = Math.max(starts[row], range.from());
      times[row] =
          timesByStart ? start : Math.min(grid.start(grid.numberOf(start) + 1), range.before());
    }
    return rows.with(new Field(Columns.TIME, Type.TIME), new LongColumn(times));
  }

  /// Gives a row for every window.
  private final class Filler implements Supplier<@Nullable Batch> {
    private final FluxTable sparse;
    private final Fold fold;
    private final Allowance allowance;
    private final long last = grid.numberOf(range.before() - 1);
    private long number = grid.numberOf(range.from());

    /// Some of the table's rows, and then the one that stands for an empty window.
    private Batch source;

    private int at;

    Filler(FluxTable sparse, Fold fold, Allowance allowance) {
      this.sparse = sparse;
      this.fold = fold;
      this.allowance = allowance;
      this.source = nextSource();
    }

    private Batch nextSource() {
      Batch padded = sparse.head().newBatch(0);
      Batch rows = sparse.next();
      if (rows != null) {
        padded.append(rows, 0, rows.rows());
      }
      padded.addNulls(1);
      if (fold == Fold.COUNT) {
        padded.longs(Columns.VALUE)[padded.rows() - 1] = 0;
      }
      return padded;
    }

    @Override
    public @Nullable Batch get() {
      if (number > last) {
        return null;
      }
      allowance.checkpoint();
      if (at > 0 && at == source.rows() - 1) {
        source = nextSource();
        at = 0;
      }
      int empty = source.rows() - 1;
      long[] had = source.longs(Columns.TIME);
      int[] picks = new int[(int) Math.min(FluxTable.BATCH_ROWS, last - number + 1)];
      long[] starts = new long[picks.length];
      int count = 0;
      for (long start = grid.start(number), end;
          number <= last && count < picks.length && (at < empty || empty == 0);
          start = end) {
        end = grid.start(++number);
        if (start < end) {
          starts[count] = start;
          picks[count++] = at < empty && had[at] == start ? at++ : empty;
        }
      }
      return source
          .select(picks, count)
          .with(new Field(Columns.TIME, Type.TIME), new LongColumn(starts));
    }
  }
}
