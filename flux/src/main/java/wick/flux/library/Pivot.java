package wick.flux.library;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.flux.eval.Builtins;
import wick.flux.eval.FluxRun;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.Regrouping;
import wick.flux.table.Step;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;

/// `pivot`: a row for each row key, and a column for each column key.
///
/// Ticks of one time stay apart when `_time` is in the row key. The input waits in a temporary file
/// if it is large. Tables in order of time are then merged, and others are pivoted in memory.
public final class Pivot {
  private final Step.Pivot step;
  private final Allowance allowance;

  private Pivot(Step.Pivot step, Allowance allowance) {
    this.step = step;
    this.allowance = allowance;
  }

  public static void register(Builtins builtins) {
    builtins.define(
        "pivot",
        "<-tables, rowKey, columnKey, valueColumn",
        args -> {
          Step.Pivot step =
              new Step.Pivot(
                  args.strings("rowKey"), args.strings("columnKey"), args.string("valueColumn"));
          if (step.columnKey().isEmpty()) {
            throw args.wrong("columnKey", "is empty", "name a column, such as _field");
          } else if (!Collections.disjoint(step.rowKey(), step.columnKey())) {
            throw args.wrong("columnKey", "shares a column with rowKey", "name it in only one");
          }
          return of(args.run(), args.input(), step);
        });
  }

  public static TableStream of(FluxRun run, TableStream input, Step.Pivot step) {
    return run.offer(input, step, () -> () -> new Pivot(step, run.allowance()).open(input));
  }

  private TableCursor open(TableStream input) {
    Set<Map<String, @Nullable Object>> unmergeable = new HashSet<>();
    Set<Map<String, @Nullable Object>> seen = new HashSet<>();
    TableCursor held =
        Regrouping.spilling(
                allowance,
                all ->
                    input.forEach(table -> {
                      FluxTable needed = needed(table);
                      PivotMerge.Check check = new PivotMerge.Check(needed.head(), step);
                      all.add(needed.map(needed.head(), check::see));
                      if (!check.passes() || !seen.add(needed.head().key())) {
                        unmergeable.add(rowsOf(needed.head()).key());
                      }
                    }))
            .open();
    Map<Map<String, @Nullable Object>, List<FluxTable>> groups = new LinkedHashMap<>();
    for (FluxTable table : Tables.all(held)) {
      groups.computeIfAbsent(rowsOf(table.head()).key(), _ -> new ArrayList<>()).add(table);
    }
    Allowance.Hold hold = allowance.hold();
    Iterator<FluxTable> pivoted =
        groups.entrySet().stream()
            .map(group -> {
              hold.close();
              List<FluxTable> tables = group.getValue();
              boolean hasTies = tables.stream().anyMatch(table -> table.head().hasTies());
              PivotColumns columns =
                  new PivotColumns(rowsOf(tables.getFirst().head()).withTies(hasTies));
              return unmergeable.contains(group.getKey())
                  ? new PivotGrid(step, columns, hold).of(tables)
                  : PivotMerge.of(step, columns, tables);
            })
            .iterator();
    return TableCursor.of(
        pivoted,
        () -> {
          hold.close();
          held.close();
        });
  }

  private FluxTable needed(FluxTable table) {
    TableHead head = table.head();
    List<String> used =
        Stream.of(step.rowKey(), step.columnKey(), List.of(step.valueColumn()))
            .flatMap(List::stream)
            .toList();
    used.forEach(head::require);
    return table.as(
        head.keeping(name -> head.isKey(name) || used.contains(name))
            .withTies(head.hasTies() && step.rowKey().contains(Tables.TIME)));
  }

  /// The result's head, before it has the new columns.
  private TableHead rowsOf(TableHead head) {
    return head.keeping(name ->
        step.rowKey().contains(name)
            || (head.isKey(name)
                && !step.columnKey().contains(name)
                && !name.equals(step.valueColumn())));
  }
}
