package wick.flux.library;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.flux.eval.Builtins;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.TableHead;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// `unique`, `distinct` and `mode`, which remember each value of a column.
public final class Distinct {
  private static final int VALUE_BYTES = 100;

  private final String column;
  private final Allowance.Hold hold;
  private final Map<@Nullable Object, Long> counts = new HashMap<>();

  private Distinct(String column, Allowance.Hold hold) {
    this.column = column;
    this.hold = hold;
  }

  public static void register(Builtins builtins) {
    define(builtins, "unique", Distinct::unique);
    define(builtins, "distinct", Distinct::distinct);
    define(builtins, "mode", Distinct::mode);
  }

  private static void define(
      Builtins builtins, String name, BiFunction<Distinct, FluxTable, FluxTable> body) {
    builtins.define(
        name,
        "<-tables, column?",
        args -> {
          String column = args.string("column", Tables.VALUE);
          return Tables.holding(
              args.run().allowance(),
              args.input(),
              (table, hold) -> body.apply(new Distinct(column, hold), table));
        });
  }

  /// The first row of each value, null included.
  private FluxTable unique(FluxTable table) {
    table.head().require(column);
    return Tables.where(
        table,
        batch -> {
          IntFunction<@Nullable Object> values = Tables.values(table.head(), batch, column);
          return row -> count(values.apply(row)) == 1;
        });
  }

  private FluxTable distinct(FluxTable table) {
    TableHead head = table.head();
    Tables.requireOutsideKey(head, Tables.VALUE);
    if (!head.has(column)) {
      TableHead blank = head.keyOnly().with(Tables.VALUE, FluxType.STRING);
      return FluxTable.of(blank, List.of(blank.newBatch(1)));
    }
    return ColumnFunctions.duplicate(unique(table), column, Tables.VALUE)
        .as(head.keyOnly().with(Tables.VALUE, head.require(column)));
  }

  /// The commonest values in order, or null if none is commoner than another.
  private FluxTable mode(FluxTable table) {
    TableHead head = table.head();
    Tables.requireOutsideKey(head, Tables.VALUE);
    TableHead result = head.keyOnly().with(Tables.VALUE, head.require(column));
    for (Batch batch; (batch = table.next()) != null; ) {
      IntStream.range(0, batch.rows())
          .mapToObj(Tables.values(head, batch, column))
          .filter(Objects::nonNull)
          .forEach(this::count);
    }
    long most = counts.values().stream().max(Long::compare).orElse(0L);
    List<Map<String, Object>> modes =
        counts.entrySet().stream()
            .filter(entry -> entry.getValue() == most)
            .map(entry -> requireNonNull(entry.getKey()))
            .sorted(FluxValues::compare)
            .map(value -> Map.of(Tables.VALUE, value))
            .toList();
    return modes.size() == counts.size()
        ? FluxTable.of(result, List.of(result.newBatch(1)))
        : FluxTable.ofRows(result, modes);
  }

  @CanIgnoreReturnValue
  private long count(@Nullable Object value) {
    long count = counts.merge(value, 1L, Long::sum);
    if (count == 1) {
      hold.add(VALUE_BYTES + (value instanceof String text ? text.length() : 0L));
    }
    return count;
  }
}
