package wick.flux.library;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.eval.Args;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.Regrouping;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxType;
import wick.flux.value.Uint;

/// What the functions on whole tables share.
final class Tables {
  static final String START = "_start";
  static final String STOP = "_stop";
  static final String TIME = "_time";
  static final String VALUE = "_value";

  private Tables() {}

  /// Changes each table in turn, with an account of memory that is given back after each.
  static TableStream holding(
      Allowance allowance,
      TableStream input,
      BiFunction<FluxTable, Allowance.Hold, @Nullable FluxTable> change) {
    return () -> {
      TableCursor tables = input.open();
      Allowance.Hold hold = allowance.hold();
      return new TableCursor() {
        private final TableCursor changed = tables.map(table -> change.apply(table, hold));

        @Override
        public @Nullable FluxTable next() {
          hold.close();
          return changed.next();
        }

        @Override
        public void close() {
          hold.close();
          changed.close();
        }
      };
    };
  }

  /// Changes each table, and merges the results from the first table on whose head is `unsafe`: one
  /// whose new key could be another's too.
  static TableStream merging(
      Args args, Predicate<TableHead> unsafe, UnaryOperator<FluxTable> change) {
    return Regrouping.whereNeeded(
        args.run().allowance(),
        args.input(),
        table -> unsafe.test(table.head()) ? null : change.apply(table),
        (table, all) -> all.add(change.apply(table)));
  }

  /// The tables of a [Regrouping], which can be read in any order.
  static List<FluxTable> all(TableCursor held) {
    List<FluxTable> tables = new ArrayList<>();
    for (FluxTable table; (table = held.next()) != null; ) {
      tables.add(table);
    }
    return tables;
  }

  /// The rest of a table's rows, as one batch.
  static Batch whole(FluxTable table, Allowance.Hold hold) {
    Batch all = table.head().newBatch(0);
    for (Batch batch; (batch = table.next()) != null; ) {
      hold.add(batch);
      all.append(batch, 0, batch.rows());
    }
    return all;
  }

  /// A table of some rows of a batch, in the order given.
  static FluxTable picked(TableHead head, Batch all, int[] rows) {
    Iterator<Batch> batches =
        IntStream.iterate(0, from -> from < rows.length, from -> from + FluxTable.BATCH_ROWS)
            .mapToObj(from ->
                Arrays.copyOfRange(rows, from, Math.min(from + FluxTable.BATCH_ROWS, rows.length)))
            .map(some -> all.select(some, some.length))
            .iterator();
    return new FluxTable(head, () -> batches.hasNext() ? batches.next() : null);
  }

  static Batch slice(Batch batch, int from, int to) {
    if (from == 0 && to == batch.rows()) {
      return batch;
    }
    Batch some = batch.emptyCopy();
    some.append(batch, from, to);
    return some;
  }

  /// The rows that pass a test, which is made for each batch and sees the rows in order.
  static FluxTable where(FluxTable table, Function<Batch, IntPredicate> test) {
    return table.map(
        table.head(),
        batch -> {
          int[] kept = IntStream.range(0, batch.rows()).filter(test.apply(batch)).toArray();
          return kept.length == batch.rows() ? batch : batch.select(kept, kept.length);
        });
  }

  /// With a column outside the key, in place of the one of that name or else after the last.
  static FluxTable with(
      FluxTable table, String name, FluxType type, Function<Batch, Column> cells) {
    TableHead head = table.head().with(name, type);
    Field field = head.schema().field(name);
    return table.map(head, batch -> batch.with(field, cells.apply(batch)).project(head.schema()));
  }

  /// The same, with values that are asked for row by row, in order.
  static FluxTable computed(
      FluxTable table,
      String name,
      FluxType type,
      Function<Batch, IntFunction<@Nullable Object>> values) {
    return with(
        table,
        name,
        type,
        batch -> {
          Column cells = type.newColumn(batch.rows());
          IntFunction<@Nullable Object> value = values.apply(batch);
          for (int row = 0; row < batch.rows(); row++) {
            type.set(cells, row, value.apply(row));
          }
          return cells;
        });
  }

  /// A column's values by row.
  static IntFunction<@Nullable Object> values(TableHead head, Batch batch, String name) {
    FluxType type = head.require(name);
    Column cells = head.column(batch, name);
    return row -> type.get(cells, row);
  }

  /// Some columns' values by row, fit to be the key of a map.
  static IntFunction<List<@Nullable Object>> tuples(
      TableHead head, Batch batch, List<String> names) {
    List<IntFunction<@Nullable Object>> columns =
        names.stream().map(name -> values(head, batch, name)).toList();
    return row -> {
      List<@Nullable Object> tuple = new ArrayList<>(columns.size() + 1);
      columns.forEach(column -> tuple.add(column.apply(row)));
      return tuple;
    };
  }

  /// A row's place among the ticks of its time.
  static long tie(Batch batch, int row) {
    int last = batch.schema().size() - 1;
    boolean hasTies = last >= 0 && batch.schema().field(last).equals(TableHead.TIE);
    return hasTies ? Math.max(0, ((LongColumn) batch.column(last)).values()[row]) : 0;
  }

  /// For rows whose times are no longer those of their ticks.
  static FluxTable withoutTies(FluxTable table) {
    return table.head().hasTies() ? table.as(table.head().withTies(false)) : table;
  }

  static long[] times(TableHead head, Batch batch, String name) {
    return ((LongColumn) head.column(batch, name)).values();
  }

  static void requireTime(TableHead head, String name) {
    if (head.require(name) != FluxType.TIME) {
      throw wrongType(head, name, "times");
    }
  }

  @CanIgnoreReturnValue
  static FluxType requireNumber(TableHead head, String name) {
    FluxType type = head.require(name);
    if (!type.isNumber()) {
      throw wrongType(head, name, "numbers");
    }
    return type;
  }

  static void requireOutsideKey(TableHead head, String name) {
    if (head.isKey(name)) {
      throw new UsageException(
          "column " + Text.quote(name) + " is part of the group key",
          "use another column, or group() without it first");
    }
  }

  static UsageException wrongType(TableHead head, String name, String wanted) {
    return new UsageException(
        Text.format(
            "column %s is of type %s, and must hold %s",
            Text.quote(name), head.require(name), wanted),
        "filter out the tables in which it does not, or convert it");
  }

  static double toDouble(Object number) {
    return number instanceof Uint uint ? uint.toDouble() : ((Number) number).doubleValue();
  }

  /// An int argument that has a least value.
  static long atLeast(Args args, String name, long least) {
    long value = args.integer(name, least);
    if (value < least) {
      throw args.wrong(name, "is " + value, "give " + least + " or more");
    }
    return value;
  }
}
