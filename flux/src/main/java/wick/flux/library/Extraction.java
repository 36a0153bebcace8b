package wick.flux.library;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableStream;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxLimits;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// The builtins that take values out of a stream, and so read it as the script is evaluated.
public final class Extraction {
  private Extraction() {}

  public static void register(Builtins builtins) {
    builtins.define("tableFind", "<-tables, fn", Extraction::tableFind);
    builtins.define(
        "findRecord",
        "<-tables, fn, idx",
        args -> {
          FluxRecord none = new FluxRecord(Map.of());
          return read(matching(args), none, table -> requireNonNullElse(record(args, table), none));
        });
    builtins.define(
        "findColumn",
        "<-tables, fn, column",
        args ->
            read(
                matching(args),
                List.of(),
                table ->
                    table.head().has(args.string("column")) ? column(args, table) : List.of()));
    builtins.define("getRecord", "<-table, idx", Extraction::getRecord);
    builtins.define(
        "getColumn",
        "<-table, column",
        args -> read(args.stream("table"), List.of(), table -> column(args, table)));
  }

  /// The first table whose key passes, if any.
  private static TableStream matching(Args args) {
    FluxFunction fn = args.function("fn");
    TableStream input = args.input();
    return () -> {
      TableCursor tables = input.open();
      return new TableCursor() {
        private boolean found;

        @Override
        public @Nullable FluxTable next() {
          for (FluxTable table; !found && (table = tables.next()) != null; ) {
            Object passes = fn.call(Map.of("key", new FluxRecord(table.head().key())));
            if (Boolean.TRUE.equals(FluxValues.truth(passes))) {
              found = true;
              return table;
            }
          }
          return null;
        }

        @Override
        public void close() {
          tables.close();
        }
      };
    };
  }

  private static TableStream tableFind(Args args) {
    TableStream found = matching(args);
    if (!read(found, false, _ -> true)) {
      throw args.wrong("fn", "matches no table", "use findRecord or findColumn, which allow that");
    }
    return found;
  }

  private static FluxRecord getRecord(Args args) {
    return read(
            args.stream("table"),
            Optional.<FluxRecord>empty(),
            table -> Optional.ofNullable(record(args, table)))
        .orElseThrow(() -> args.wrong("idx", "is past the table's rows", "count from 0"));
  }

  private static <T> T read(TableStream stream, T ifNone, Function<FluxTable, T> reader) {
    try (TableCursor tables = stream.open()) {
      FluxTable first = tables.next();
      return first == null ? ifNone : reader.apply(first);
    }
  }

  private static @Nullable FluxRecord record(Args args, FluxTable table) {
    long rest = args.integer("idx");
    for (Batch batch; rest >= 0 && (batch = table.next()) != null; rest -= batch.rows()) {
      if (rest < batch.rows()) {
        return table.head().record(batch, (int) rest);
      }
    }
    return null;
  }

  private static List<?> column(Args args, FluxTable table) {
    String name = args.string("column");
    FluxType type = table.head().require(name);
    List<@Nullable Object> values = new ArrayList<>();
    try (Allowance.Hold hold = args.run().allowance().hold()) {
      for (Batch batch; (batch = table.next()) != null; ) {
        FluxLimits.checkArray((long) values.size() + batch.rows());
        Column column = table.head().column(batch, name);
        for (int row = 0; row < batch.rows(); row++) {
          values.add(type.get(column, row));
          hold.add(values.getLast() instanceof String text ? text.length() : 0);
        }
      }
    }
    return values;
  }
}
