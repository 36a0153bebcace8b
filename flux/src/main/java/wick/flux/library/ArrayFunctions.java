package wick.flux.library;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.Allowance;
import wick.flux.table.FluxColumn;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.Comparison;
import wick.flux.value.FluxLimits;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// Arrays and dictionaries.
public final class ArrayFunctions {
  private ArrayFunctions() {}

  public static void register(Builtins builtins) {
    builtins.scalar("length", "<-arr", FluxType.INT, args -> (long) args.array("arr").size());
    builtins.scalar("contains", "value, set", FluxType.BOOL, ArrayFunctions::contains);
    builtins.define("array.from", "<-rows", ArrayFunctions::from);
    builtins.define("array.concat", "<-arr, v", ArrayFunctions::concat);
    builtins.define(
        "array.map",
        "<-arr, fn",
        args -> args.array("arr").stream().map(x -> call(args, x)).toList());
    builtins.define(
        "array.filter",
        "<-arr, fn",
        args ->
            args.array("arr").stream()
                .filter(x -> Boolean.TRUE.equals(FluxValues.truth(call(args, x))))
                .toList());
    builtins.define("dict.get", "dict, key, default", ArrayFunctions::lookUp);
  }

  private static boolean contains(Args args) {
    Object value = args.any("value");
    for (Object element : args.array("set")) {
      if (Boolean.TRUE.equals(Comparison.EQUAL.apply(value, element))) {
        return true;
      }
    }
    return false;
  }

  private static TableStream from(Args args) {
    List<FluxRecord> rows = args.array("rows", FluxRecord.class, "records");
    if (rows.isEmpty()) {
      throw args.wrong("rows", "is empty", "give at least one record");
    }
    Map<String, FluxColumn> columns = new LinkedHashMap<>();
    try (Allowance.Hold hold = args.run().allowance().hold()) {
      for (FluxRecord row : rows) {
        if (!row.members().keySet().equals(rows.getFirst().members().keySet())) {
          throw args.wrong("rows", "has records with different members", "give all the same ones");
        }
        row.members()
            .forEach((name, value) -> {
              hold.add(Long.BYTES + (value instanceof String text ? text.length() : 0L));
              addColumn(args, columns, name, value);
            });
      }
    }
    TableHead head = new TableHead(List.copyOf(columns.values()), Map.of(), false);
    return () ->
        TableCursor.of(
            List.of(FluxTable.ofRows(head, rows.stream().map(FluxRecord::members).toList())));
  }

  private static void addColumn(
      Args args, Map<String, FluxColumn> columns, String name, @Nullable Object value) {
    FluxType type = FluxType.of(value);
    if (value != null
        && (type == null
            || columns.computeIfAbsent(name, _ -> new FluxColumn(name, type)).type() != type)) {
      throw args.wrong(
          "rows",
          "has " + FluxValues.describe(value) + " as " + Text.quote(name),
          "give each column numbers, strings, bools or times, all of one type");
    }
  }

  private static List<?> concat(Args args) {
    FluxLimits.checkArray((long) args.array("arr").size() + args.array("v").size());
    List<@Nullable Object> all = new ArrayList<>(args.array("arr"));
    all.addAll(args.array("v"));
    return all;
  }

  private static @Nullable Object call(Args args, @Nullable Object element) {
    return args.function("fn").call(Collections.singletonMap("x", element));
  }

  private static @Nullable Object lookUp(Args args) {
    Map<?, ?> dictionary = args.get("dict", Map.class, "a dictionary");
    Object found = args.has("key") ? dictionary.get(FluxValues.key(args.any("key"))) : null;
    return found != null ? found : args.any("default");
  }
}
