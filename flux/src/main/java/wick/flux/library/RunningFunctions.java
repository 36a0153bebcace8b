package wick.flux.library;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import wick.data.LongColumn;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.TableStream;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxType;

/// Functions whose value in a row depends on the rows before it.
public final class RunningFunctions {
  private static final FluxDuration SECOND = FluxDuration.ofNanos(Times.SECOND);

  private RunningFunctions() {}

  public static void register(Builtins builtins) {
    builtins.define(
        "difference",
        "<-tables, nonNegative?, columns?, keepFirst?, initialZero?",
        RunningFunctions::difference);
    builtins.define(
        "derivative",
        "<-tables, unit?, nonNegative?, columns?, timeColumn?, initialZero?",
        RunningFunctions::derivative);
    builtins.define(
        "increase",
        "<-tables, columns?",
        args ->
            eachColumn(
                args,
                args.input(),
                (table, name) ->
                    cumulativeSum(
                        differences(table, name, new Differences(true, true, true)), name)));
    builtins.define(
        "cumulativeSum",
        "<-tables, columns?",
        args -> eachColumn(args, args.input(), RunningFunctions::cumulativeSum));
    builtins.define(
        "elapsed", "<-tables, unit?, timeColumn?, columnName?", RunningFunctions::elapsed);
    builtins.define("movingAverage", "<-tables, n", args -> average(args, Averages.Simple::new));
    builtins.define(
        "exponentialMovingAverage",
        "<-tables, n",
        args -> average(args, (length, _) -> new Averages.Exponential(length)));
  }

  /// With each value of a column changed, in order.
  static FluxTable running(
      FluxTable table, String name, FluxType type, UnaryOperator<@Nullable Object> next) {
    return Tables.computed(
        table,
        name,
        type,
        batch -> {
          IntFunction<@Nullable Object> values = Tables.values(table.head(), batch, name);
          return row -> next.apply(values.apply(row));
        });
  }

  /// Changes those of the argument `columns` that a table has.
  private static TableStream eachColumn(
      Args args, TableStream input, BiFunction<FluxTable, String, FluxTable> change) {
    List<String> columns = args.strings("columns", List.of(Tables.VALUE));
    return input.eachTable(table -> {
      FluxTable changed = table;
      for (String name : table.head().names()) {
        if (columns.contains(name)) {
          Tables.requireOutsideKey(table.head(), name);
          Tables.requireNumber(table.head(), name);
          changed = change.apply(changed, name);
        }
      }
      return changed;
    });
  }

  private static TableStream difference(Args args) {
    boolean nonNegative = args.bool("nonNegative", false);
    boolean keepsFirst = args.bool("keepFirst", false);
    boolean fromZero = args.bool("initialZero", false);
    TableStream all =
        eachColumn(
            args,
            args.input(),
            (table, name) ->
                differences(
                    table, name, new Differences(nonNegative, fromZero, keepsFirst && fromZero)));
    return keepsFirst ? all : all.eachTable(RunningFunctions::withoutFirst);
  }

  private static FluxTable differences(FluxTable table, String name, Differences differences) {
    FluxType type = table.head().require(name) == FluxType.FLOAT ? FluxType.FLOAT : FluxType.INT;
    return running(table, name, type, differences::next);
  }

  private static TableStream derivative(Args args) {
    long unit = unit(args);
    String timeColumn = args.string("timeColumn", Tables.TIME);
    boolean nonNegative = args.bool("nonNegative", false);
    boolean fromZero = args.bool("initialZero", false);
    TableStream input = args.input().eachTable(table -> firstOfEachTime(table, timeColumn));
    TableStream rates =
        eachColumn(
            args,
            input,
            (table, name) -> {
              Differences rises = new Differences(nonNegative, fromZero, false);
              Differences gaps = new Differences(false, false, false);
              return Tables.computed(
                  table,
                  name,
                  FluxType.FLOAT,
                  batch -> {
                    IntFunction<@Nullable Object> values = Tables.values(table.head(), batch, name);
                    long[] times = Tables.times(table.head(), batch, timeColumn);
                    return row -> {
                      Object value = values.apply(row);
                      Object gap = value == null ? null : gaps.next(times[row]);
                      Object rise = rises.next(value);
                      return rise == null || gap == null
                          ? null
                          : Tables.toDouble(rise) / (Tables.toDouble(gap) / (double) unit);
                    };
                  });
            });
    return rates.eachTable(RunningFunctions::withoutFirst);
  }

  private static FluxTable firstOfEachTime(FluxTable table, String timeColumn) {
    Tables.requireTime(table.head(), timeColumn);
    Differences gaps = new Differences(false, false, false);
    return Tables.where(
        table,
        batch -> {
          long[] times = Tables.times(table.head(), batch, timeColumn);
          return row -> {
            long gap = gaps.next(times[row]) instanceof Long nanos ? nanos : 1;
            if (gap < 0 || times[row] == LongColumn.NULL) {
              throw new UsageException(
                  "derivative found a time that is null or out of order",
                  "filter out the nulls, and sort by " + Text.quote(timeColumn));
            }
            return gap > 0;
          };
        });
  }

  private static FluxTable cumulativeSum(FluxTable table, String name) {
    FluxType type = table.head().require(name);
    return running(
        table,
        name,
        type,
        new UnaryOperator<@Nullable Object>() {
          private double floats;
          private long integers;

          @Override
          public Object apply(@Nullable Object value) {
            if (value instanceof Double number) {
              floats += number;
            } else if (value != null) {
              integers += FluxType.bits(value);
            }
            return type == FluxType.FLOAT ? (Object) floats : type.ofBits(integers);
          }
        });
  }

  private static TableStream elapsed(Args args) {
    long unit = unit(args);
    String timeColumn = args.string("timeColumn", Tables.TIME);
    String name = args.string("columnName", "elapsed");
    return args.input()
        .eachTable(table -> {
          Tables.requireTime(table.head(), timeColumn);
          Tables.requireOutsideKey(table.head(), name);
          Differences gaps = new Differences(false, false, false);
          return withoutFirst(
              Tables.computed(
                  table,
                  name,
                  FluxType.INT,
                  batch -> {
                    IntFunction<@Nullable Object> times =
                        Tables.values(table.head(), batch, timeColumn);
                    return row ->
                        gaps.next(times.apply(row)) instanceof Long gap
                            ? (Object) (gap / unit)
                            : null;
                  }));
        });
  }

  private static TableStream average(
      Args args, BiFunction<Long, Allowance.Hold, DoubleUnaryOperator> averages) {
    long length = Tables.atLeast(args, "n", 1);
    return Tables.holding(
        args.run().allowance(),
        args.input(),
        (table, hold) -> {
          Tables.requireNumber(table.head(), Tables.VALUE);
          Tables.requireOutsideKey(table.head(), Tables.VALUE);
          DoubleUnaryOperator average = averages.apply(length, hold);
          FluxTable all =
              running(
                  table,
                  Tables.VALUE,
                  FluxType.FLOAT,
                  value ->
                      average.applyAsDouble(value == null ? Double.NaN : Tables.toDouble(value)));
          return Slices.afterOrLast(all, length - 1);
        });
  }

  private static FluxTable withoutFirst(FluxTable table) {
    return Slices.limit(table, 1, Long.MAX_VALUE);
  }

  private static long unit(Args args) {
    long nanos = args.duration("unit", SECOND).roughNanos();
    if (nanos <= 0) {
      throw args.wrong("unit", "is not more than nothing", "give one such as 1s");
    }
    return nanos;
  }
}
