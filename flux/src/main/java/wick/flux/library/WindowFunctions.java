package wick.flux.library;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import wick.data.Column;
import wick.data.UsageException;
import wick.data.Zone;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.eval.FluxRun;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.Regrouping;
import wick.flux.table.Step;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxValues;

/// `window`, `aggregateWindow` and `timedMovingAverage`.
public final class WindowFunctions {
  private final FluxRun run;
  private final TableStream input;
  private final FluxDuration every;
  private final FluxDuration period;
  private final FluxDuration offset;
  private final Zone zone;
  private final Step.Range bounds;

  private WindowFunctions(Args args) {
    run = args.run();
    input = args.input();
    FluxDuration given = args.duration("every", FluxDuration.ZERO);
    FluxDuration length = args.duration("period", FluxDuration.ZERO);
    every = given.equals(FluxDuration.ZERO) ? length : given;
    period = length.equals(FluxDuration.ZERO) ? every : length;
    offset = args.duration("offset", FluxDuration.ZERO);
    zone = args.location();
    Step.Range range = input.bounds();
    if (range == null) {
      throw new UsageException("windows need a range", "put |> range(start: ...) before them");
    }
    bounds = range;
  }

  public static void register(Builtins builtins) {
    builtins.define(
        "window",
        "<-tables, every?, period?, offset?, location?, timeColumn?, startColumn?, stopColumn?, createEmpty?",
        args ->
            new WindowFunctions(args)
                .window(
                    args.string("timeColumn", Tables.TIME),
                    args.string("startColumn", Tables.START),
                    args.string("stopColumn", Tables.STOP),
                    args.bool("createEmpty", false)));
    builtins.define(
        "aggregateWindow",
        "<-tables, every, fn, period?, offset?, location?, column?, timeSrc?, timeDst?, createEmpty?",
        args -> new WindowFunctions(args).aggregateWindow(args));
    builtins.define(
        "timedMovingAverage",
        "<-tables, every, period, column?",
        args -> new WindowFunctions(args).timedMovingAverage(args.string("column", Tables.VALUE)));
  }

  private Windows windows() {
    return new Windows(every, period, offset, zone, bounds);
  }

  private boolean isEndless() {
    return every.equals(FluxDuration.INFINITE);
  }

  private TableStream window(
      String timeColumn, String startColumn, String stopColumn, boolean createEmpty) {
    if (isEndless()) {
      return unwindowed(input, timeColumn, startColumn, stopColumn, createEmpty);
    }
    Windows windows = windows();
    Allowance allowance = run.allowance();
    return Regrouping.spilling(
        allowance,
        all ->
            input.forEach(table -> {
              LongFunction<TableHead> headOf =
                  window ->
                      Bounded.stamped(
                          table.head(),
                          startColumn,
                          windows.start(window),
                          stopColumn,
                          windows.stop(window));
              if (createEmpty) {
                windows
                    .all()
                    .forEach(window -> all.add(FluxTable.of(headOf.apply(window), List.of())));
              }
              windows.cut(
                  table,
                  timeColumn,
                  allowance,
                  (window, batch, from, to) -> {
                    TableHead head = headOf.apply(window);
                    all.add(head, head.adopt(table.head(), Tables.slice(batch, from, to)));
                  });
            }));
  }

  /// One window, of the whole range.
  private TableStream unwindowed(
      TableStream stream,
      String timeColumn,
      String startColumn,
      String stopColumn,
      boolean createEmpty) {
    return Regrouping.merged(
        run.allowance(),
        stream.eachTable(table -> {
          TableHead head = table.head();
          Tables.requireTime(head, timeColumn);
          FluxTable timed =
              Tables.where(
                  table,
                  batch -> {
                    Column times = head.column(batch, timeColumn);
                    return row -> !times.isNull(row);
                  });
          return timed.isEmpty() && !createEmpty
              ? null
              : timed.as(
                  Bounded.stamped(head, startColumn, bounds.start(), stopColumn, bounds.stop()));
        }));
  }

  private TableStream aggregateWindow(Args args) {
    FluxFunction function = args.function("fn");
    Step.AggregateWindow step =
        new Step.AggregateWindow(
            every,
            period,
            offset,
            zone,
            requireNonNullElse(function.builtinName(), ""),
            args.string("column", Tables.VALUE),
            args.string("timeSrc", Tables.STOP),
            args.string("timeDst", Tables.TIME),
            args.bool("createEmpty", true));
    Reduction.Kind kind = Reductions.named(step.function());
    boolean isPlain =
        !isEndless()
            && Set.of(Tables.START, Tables.STOP).contains(step.timeSrc())
            && step.timeDst().equals(Tables.TIME);
    return kind != null && isPlain ? reduced(step, kind) : tableByTable(args, step, function);
  }

  private TableStream timedMovingAverage(String column) {
    return reduced(
        new Step.AggregateWindow(
            every, period, offset, zone, "mean", column, Tables.STOP, Tables.TIME, false),
        ExactSum::mean);
  }

  private TableStream reduced(Step.AggregateWindow step, Reduction.Kind kind) {
    Windows windows = windows();
    return run.offer(
        input, step, () -> new WindowRows(windows, step, kind, run.allowance()).of(input));
  }

  /// For any function: it is given a table for each window, and its results are put together.
  private TableStream tableByTable(Args args, Step.AggregateWindow step, FluxFunction function) {
    TableStream windowed =
        new Bounded(window(Tables.TIME, Tables.START, Tables.STOP, step.createEmpty()), bounds);
    String pipe = function.pipeParameter();
    if (pipe == null
        || pipe.equals("column")
        || !(function.call(Map.of(pipe, windowed, "column", step.column()))
            instanceof TableStream results)) {
      throw args.wrong(
          "fn",
          "does not make tables of tables",
          "give one such as mean, or (column, tables=<-) => tables |> ...");
    }
    TableStream stamped =
        results.eachTable(table -> {
          FluxTable filled =
              step.createEmpty() && table.isEmpty()
                  ? FluxTable.of(table.head(), List.of(table.head().newBatch(1)))
                  : table;
          return ColumnFunctions.duplicate(filled, step.timeSrc(), step.timeDst());
        });
    return unwindowed(inOrder(stamped), step.timeDst(), Tables.START, Tables.STOP, false);
  }

  /// Windows by their bounds, which is not how they come when the rows were out of order.
  private TableStream inOrder(TableStream windows) {
    return () -> {
      TableCursor held = Regrouping.merged(run.allowance(), windows).open();
      List<FluxTable> tables = Tables.all(held);
      tables.sort(byKey(Tables.START).thenComparing(byKey(Tables.STOP)));
      return TableCursor.of(tables.iterator(), held::close);
    };
  }

  private static Comparator<FluxTable> byKey(String name) {
    return (a, b) -> FluxValues.compare(a.head().key().get(name), b.head().key().get(name));
  }
}
