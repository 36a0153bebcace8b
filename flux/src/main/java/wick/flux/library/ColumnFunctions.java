package wick.flux.library;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.FluxColumn;
import wick.flux.table.FluxTable;
import wick.flux.table.Step;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// `set`, `keep`, `drop`, `rename`, `duplicate` and `fill`.
public final class ColumnFunctions {
  private ColumnFunctions() {}

  public static void register(Builtins builtins) {
    builtins.define("set", "<-tables, key, value", ColumnFunctions::set);
    builtins.define("keep", "<-tables, columns?, fn?", args -> narrow(args, true));
    builtins.define("drop", "<-tables, columns?, fn?", args -> narrow(args, false));
    builtins.define("rename", "<-tables, columns?, fn?", ColumnFunctions::rename);
    builtins.define(
        "duplicate",
        "<-tables, column, as",
        args -> {
          String column = args.string("column");
          String copy = args.string("as");
          return Tables.merging(
              args, head -> head.isKey(copy), table -> duplicate(table, column, copy));
        });
    builtins.define("fill", "<-tables, column?, value?, usePrevious?", ColumnFunctions::fill);
  }

  private static TableStream set(Args args) {
    String name = args.string("key");
    String value = args.string("value");
    return Tables.merging(
        args,
        head -> head.isKey(name),
        table ->
            table.head().isKey(name)
                ? table.as(table.head().withKey(name, FluxType.STRING, value))
                : Tables.with(
                    table,
                    name,
                    FluxType.STRING,
                    batch -> FluxType.STRING.filled(value, batch.rows())));
  }

  private static TableStream narrow(Args args, boolean keeps) {
    requireOne(args, "columns", "fn", args.has("fn"));
    if (args.has("fn")) {
      FluxFunction function = args.function("fn");
      return keeping(
          args,
          _ -> true,
          name ->
              Boolean.TRUE.equals(FluxValues.truth(function.call(Map.of("column", name))))
                  == keeps);
    }
    List<String> columns = args.strings("columns");
    // A column that this table lacks may be all that sets a later one apart from it.
    Predicate<TableHead> unsafe = head -> keeps || !columns.stream().allMatch(head.schema()::has);
    return args.run()
        .offer(
            args.input(),
            keeps ? new Step.Keep(columns) : new Step.Drop(columns),
            () -> keeping(args, unsafe, name -> columns.contains(name) == keeps));
  }

  private static TableStream keeping(
      Args args, Predicate<TableHead> unsafe, Predicate<String> wanted) {
    return Tables.merging(args, unsafe, table -> table.as(table.head().keeping(wanted)));
  }

  private static TableStream rename(Args args) {
    requireOne(args, "columns", "fn", args.has("fn"));
    FluxFunction function = args.has("fn") ? args.function("fn") : null;
    Map<String, @Nullable Object> given =
        function == null ? args.record("columns").members() : Map.of();
    return args.input()
        .eachTable(table -> {
          given.keySet().forEach(table.head()::require);
          return renamed(
              table,
              name -> {
                Object changed =
                    function == null
                        ? given.getOrDefault(name, name)
                        : function.call(Map.of("column", name));
                if (changed instanceof String text) {
                  return text;
                }
                throw new UsageException(
                    "a column's new name is " + FluxValues.describe(changed), "give a string");
              });
        });
  }

  private static FluxTable renamed(FluxTable table, UnaryOperator<String> newName) {
    TableHead head = table.head();
    Map<String, FluxColumn> columns = new LinkedHashMap<>();
    Map<String, @Nullable Object> key = new HashMap<>();
    for (FluxColumn column : head.columns()) {
      String name = newName.apply(column.name());
      if (columns.put(name, new FluxColumn(name, column.type())) != null) {
        throw new UsageException(
            "two columns would be named " + Text.quote(name), "drop one first");
      } else if (head.isKey(column.name())) {
        key.put(name, head.key().get(column.name()));
      }
    }
    TableHead changed = new TableHead(List.copyOf(columns.values()), key, head.hasTies());
    return table.map(changed, batch -> batch.as(changed.schema()));
  }

  static FluxTable duplicate(FluxTable table, String column, String copy) {
    TableHead head = table.head();
    FluxTable copied =
        Tables.with(table, copy, head.require(column), batch -> head.column(batch, column));
    return copy.equals(Tables.TIME) && head.isKey(column) ? Tables.withoutTies(copied) : copied;
  }

  private static TableStream fill(Args args) {
    String name = args.string("column", Tables.VALUE);
    requireOne(args, "value", "usePrevious", args.bool("usePrevious", false));
    Object value = args.any("value");
    FluxType type = FluxType.of(value);
    if (value != null && type == null) {
      throw args.wrong("value", "is " + FluxValues.describe(value), "give what a column can hold");
    }
    return Tables.merging(
        args,
        head -> head.isKey(name),
        table -> {
          TableHead head = table.head();
          if (type == null) {
            head.require(name);
            return head.isKey(name) ? table : filled(table, name, null);
          } else if (!head.has(name)) {
            return Tables.with(table, name, type, batch -> type.filled(value, batch.rows()));
          } else if (head.require(name) != type) {
            throw args.wrong(
                "value",
                "is " + FluxValues.describe(value),
                "give the column's type, " + head.require(name));
          } else if (head.isKey(name)) {
            return table.as(
                head.withKey(name, type, requireNonNullElse(head.key().get(name), value)));
          }
          return filled(table, name, value);
        });
  }

  /// With no value, the last that there was.
  private static FluxTable filled(FluxTable table, String name, @Nullable Object value) {
    return RunningFunctions.running(
        table,
        name,
        table.head().require(name),
        new UnaryOperator<@Nullable Object>() {
          private @Nullable Object filler = value;

          @Override
          public @Nullable Object apply(@Nullable Object own) {
            filler = value == null && own != null ? own : filler;
            return own == null ? filler : own;
          }
        });
  }

  private static void requireOne(Args args, String name, String other, boolean hasOther) {
    if (args.has(name) == hasOther) {
      throw args.wrong(
          name,
          hasOther ? "cannot go with " + other : "is missing",
          "give either " + name + " or " + other);
    }
  }
}
