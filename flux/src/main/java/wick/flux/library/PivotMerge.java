package wick.flux.library;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.LongColumn;
import wick.flux.table.FluxTable;
import wick.flux.table.Step;
import wick.flux.table.TableHead;
import wick.flux.value.FluxType;

/// Pivots tables that are each one column of the result and in order of time, a batch at a time.
final class PivotMerge {
  private static final int BATCH_CELLS = 1 << 20;

  private final TableHead head;
  private final String timeColumn;
  private final List<Lane> lanes;

  private PivotMerge(TableHead head, String timeColumn, List<Lane> lanes) {
    this.head = head;
    this.timeColumn = timeColumn;
    this.lanes = lanes;
  }

  /// Finds out whether a table can be merged, as its batches go by.
  static final class Check {
    private final String timeColumn;
    private boolean passes;
    private long time = -Long.MAX_VALUE;
    private long tie;

    Check(TableHead head, Step.Pivot step) {
      timeColumn = step.rowKey().size() == 1 ? step.rowKey().getFirst() : "";
      passes =
          head.typeOf(timeColumn) == FluxType.TIME
              && !head.isKey(timeColumn)
              && step.columnKey().stream().allMatch(head::isKey);
    }

    Batch see(Batch batch) {
      long[] times = passes ? batch.longs(timeColumn) : new long[0];
      for (int row = 0; passes && row < batch.rows(); row++) {
        long place = Tables.tie(batch, row);
        passes = times[row] > time || (times[row] == time && place >= tie);
        time = times[row];
        tie = place;
      }
      return batch;
    }

    boolean passes() {
      return passes;
    }
  }

  static FluxTable of(Step.Pivot step, PivotColumns columns, List<FluxTable> tables) {
    List<Lane> lanes = new ArrayList<>();
    for (FluxTable table : tables) {
      TableHead head = table.head();
      Batch first = table.next();
      if (first != null) {
        List<@Nullable Object> key = Tables.tuples(head, first, step.columnKey()).apply(0);
        lanes.add(new Lane(table, first, step, columns.add(key, head.require(step.valueColumn()))));
      }
    }
    TableHead head = columns.head();
    return new FluxTable(head, new PivotMerge(head, step.rowKey().getFirst(), lanes)::next);
  }

  private @Nullable Batch next() {
    lanes.removeIf(lane -> lane.ended);
    if (lanes.isEmpty()) {
      return null;
    }
    int most = Math.min(FluxTable.BATCH_ROWS, BATCH_CELLS / head.schema().size());
    Batch out = head.newBatch(0);
    LongColumn times = (LongColumn) out.column(timeColumn);
    LongColumn ties = head.hasTies() ? (LongColumn) out.column(TableHead.TIE.name()) : null;
    List<Column> targets = lanes.stream().map(lane -> out.column(lane.target)).toList();
    for (Lane first; out.rows() < most && (first = earliest()) != null; ) {
      int row = out.rows();
      long time = first.time;
      long tie = first.tie;
      out.addNulls(1);
      times.values()[row] = time;
      if (ties != null) {
        ties.values()[row] = tie;
      }
      for (int index = 0; index < lanes.size(); index++) {
        lanes.get(index).give(time, tie, targets.get(index), row);
      }
    }
    return out;
  }

  private @Nullable Lane earliest() {
    Lane first = null;
    for (Lane lane : lanes) {
      if (!lane.ended
          && (first == null
              || lane.time < first.time
              || (lane.time == first.time && lane.tie < first.tie))) {
        first = lane;
      }
    }
    return first;
  }

  /// One input, at its next row.
  private static final class Lane {
    private final FluxTable table;
    private final Step.Pivot step;
    final String target;
    private Batch batch;
    private long[] times;
    private Column values;
    private int row;
    long time;
    long tie;
    boolean ended;

    Lane(FluxTable table, Batch first, Step.Pivot step, String target) {
      this.table = table;
      this.step = step;
      this.target = target;
      enter(first);
    }

    /// Copies out the value of this tick, if there is one. The last of several wins.
    void give(long wantedTime, long wantedTie, Column out, int at) {
      while (!ended && time == wantedTime && tie == wantedTie) {
        out.copy(values, row, row + 1, at);
        if (row + 1 < batch.rows()) {
          moveTo(row + 1);
        } else if (table.isEmpty()) {
          ended = true;
        } else {
          enter(requireNonNull(table.next()));
        }
      }
    }

    private void enter(Batch next) {
      batch = next;
      times = next.longs(step.rowKey().getFirst());
      values = table.head().column(next, step.valueColumn());
      moveTo(0);
    }

    private void moveTo(int next) {
      row = next;
      time = times[row];
      tie = Tables.tie(batch, row);
    }
  }
}
