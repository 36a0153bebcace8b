package wick.flux.library;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.NavigableMap;
import java.util.PrimitiveIterator;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.LongColumn;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.Regrouping;
import wick.flux.table.Step;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxTime;
import wick.flux.value.FluxType;

/// `aggregateWindow` with a builtin: a row for each window, and no table for any.
///
/// Only windows that have rows take memory. The empty ones are made as they are read.
record WindowRows(
    Windows windows, Step.AggregateWindow step, Reduction.Kind kind, Allowance allowance) {
  private static final int WINDOW_BYTES = 200;

  TableStream of(TableStream input) {
    TableStream merged =
        Regrouping.whereNeeded(
            allowance,
            input,
            table -> hasOtherBounds(table.head()) ? null : stamped(table),
            (table, all) -> all.add(stamped(table)));
    return Tables.holding(allowance, merged, this::reduce);
  }

  private boolean hasOtherBounds(TableHead head) {
    Map<String, @Nullable Object> key = head.key();
    return (key.get(Tables.START) instanceof FluxTime start
            && start.nanos() != windows.bounds().start())
        || (key.get(Tables.STOP) instanceof FluxTime stop
            && stop.nanos() != windows.bounds().stop());
  }

  private FluxTable stamped(FluxTable table) {
    return table.as(
        Bounded.stamped(table.head(), windows.bounds().start(), windows.bounds().stop()));
  }

  private @Nullable FluxTable reduce(FluxTable table, Allowance.Hold hold) {
    Reduction reduction = kind.of(table.head(), step.column(), hold);
    NavigableMap<Long, Reduction.Tally> tallies = new TreeMap<>();
    LongStream all = step.createEmpty() ? windows.all() : null;
    windows.cut(
        table,
        Tables.TIME,
        allowance,
        (window, batch, from, to) ->
            tallies
                .computeIfAbsent(
                    window,
                    _ -> {
                      hold.add(WINDOW_BYTES);
                      return reduction.tallies().get();
                    })
                .add(batch, from, to));
    if (all == null) {
      all =
          tallies.keySet().stream()
              .filter(window -> requireNonNull(tallies.get(window)).hasRow())
              .mapToLong(Long::longValue);
    }
    PrimitiveIterator.OfLong numbers = all.iterator();
    if (!numbers.hasNext()) {
      return null;
    }
    Reduction.Tally empty = reduction.tallies().get();
    TableHead head = reduction.head().with(Tables.TIME, FluxType.TIME);
    return new FluxTable(
        head,
        () ->
            numbers.hasNext()
                ? nextRows(head, numbers, window -> tallies.getOrDefault(window, empty))
                : null);
  }

  private Batch nextRows(
      TableHead head, PrimitiveIterator.OfLong numbers, LongFunction<Reduction.Tally> tallies) {
    Batch out = head.newBatch(0);
    LongColumn times = (LongColumn) out.column(Tables.TIME);
    boolean atStart = step.timeSrc().equals(Tables.START);
    for (int row = 0; row < FluxTable.BATCH_ROWS && numbers.hasNext(); row++) {
      long window = numbers.nextLong();
      out.addNulls(1);
      tallies.apply(window).write(out, row);
      times.values()[row] = atStart ? windows.start(window) : windows.stop(window);
    }
    return out;
  }
}
