package wick.flux.library;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import wick.bars.EpochWindows;
import wick.data.LongColumn;
import wick.data.UsageException;
import wick.data.Zone;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.eval.FluxRun;
import wick.flux.table.FluxTable;
import wick.flux.table.Regrouping;
import wick.flux.table.Step;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxTime;
import wick.flux.value.FluxType;

/// `range`, `timeShift` and `truncateTimeColumn`.
public final class TimeFunctions {
  private TimeFunctions() {}

  public static void register(Builtins builtins) {
    builtins.define("range", "<-tables, start, stop?", TimeFunctions::range);
    builtins.define("timeShift", "<-tables, duration, columns?", TimeFunctions::timeShift);
    builtins.define("truncateTimeColumn", "<-tables, unit, timeColumn?", TimeFunctions::truncate);
  }

  private static TableStream range(Args args) {
    FluxRun run = args.run();
    TableStream input = args.input();
    Step.Range range = new Step.Range(args.time("start"), args.time("stop", run.now()));
    if (range.start() >= range.stop()) {
      throw new UsageException(
          "cannot query an empty range", "give a start that is before the stop, such as -1h");
    }
    Step.Range before = requireNonNullElse(input.bounds(), range);
    return new Bounded(
        run.offer(
            input,
            range,
            () -> Regrouping.merged(run.allowance(), input.eachTable(table -> clip(table, range)))),
        new Step.Range(
            Math.max(before.start(), range.start()), Math.min(before.stop(), range.stop())));
  }

  /// Null for a table whose own bounds are outside the range.
  private static @Nullable FluxTable clip(FluxTable table, Step.Range range) {
    TableHead head = table.head();
    Tables.requireTime(head, Tables.TIME);
    long start =
        head.key().get(Tables.START) instanceof FluxTime own
            ? Math.max(own.nanos(), range.start())
            : range.start();
    long stop =
        head.key().get(Tables.STOP) instanceof FluxTime own
            ? Math.min(own.nanos(), range.stop())
            : range.stop();
    if (start >= stop) {
      return null;
    }
    FluxTable inside =
        Tables.where(
            table,
            batch -> {
              long[] times = Tables.times(head, batch, Tables.TIME);
              return row -> times[row] >= range.start() && times[row] < range.stop();
            });
    return inside.as(Bounded.stamped(head, start, stop));
  }

  private static TableStream timeShift(Args args) {
    FluxDuration duration = args.duration("duration");
    List<String> columns = args.strings("columns", List.of(Tables.START, Tables.STOP, Tables.TIME));
    LongUnaryOperator shift = time -> duration.addTo(time, Zone.UTC);
    TableStream shifted =
        args.input()
            .eachTable(table -> {
              FluxTable changed = table;
              for (String name : table.head().names()) {
                changed = columns.contains(name) ? retimed(changed, name, shift) : changed;
              }
              return changed;
            });
    Step.Range bounds = args.input().bounds();
    return bounds == null
        ? shifted
        : new Bounded(
            shifted,
            new Step.Range(shift.applyAsLong(bounds.start()), shift.applyAsLong(bounds.stop())));
  }

  private static TableStream truncate(Args args) {
    String name = args.string("timeColumn", Tables.TIME);
    FluxDuration unit = args.duration("unit");
    EpochWindows grid = new EpochWindows(unit.months(), unit.nanos(), 0, 0, args.location());
    return Tables.merging(
        args,
        head -> head.isKey(name),
        table ->
            retimed(
                name.equals(Tables.TIME) ? Tables.withoutTies(table) : table,
                name,
                time -> grid.start(grid.numberOf(time))));
  }

  private static FluxTable retimed(FluxTable table, String name, LongUnaryOperator change) {
    TableHead head = table.head();
    Tables.requireTime(head, name);
    if (head.isKey(name)) {
      return head.key().get(name) instanceof FluxTime time
          ? table.as(
              head.withKey(name, FluxType.TIME, new FluxTime(change.applyAsLong(time.nanos()))))
          : table;
    }
    return Tables.with(
        table,
        name,
        FluxType.TIME,
        batch ->
            new LongColumn(
                Arrays.stream(batch.longs(name), 0, batch.rows())
                    .map(time -> time == LongColumn.NULL ? time : change.applyAsLong(time))
                    .toArray()));
  }
}
