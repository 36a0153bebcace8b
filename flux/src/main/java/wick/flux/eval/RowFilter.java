package wick.flux.eval;

import java.util.List;
import java.util.Map;
import wick.flux.table.FluxTable;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// Applies the predicate of `filter`.
public final class RowFilter {
  private RowFilter() {}

  /// The rows for which it gives true.
  public static FluxTable apply(FluxFunction predicate, FluxTable table) {
    RowFunction function = new RowFunction(predicate, table.head());
    Object compiled = function.compile(Map.of());
    if (compiled == null || compiled instanceof Boolean) {
      return Boolean.TRUE.equals(compiled) ? table : FluxTable.of(table.head(), List.of());
    }
    Node test = compiled instanceof Node node && node.type == FluxType.BOOL ? node : null;
    return table.map(
        table.head(),
        batch -> {
          function.moveTo(batch);
          int[] kept = new int[batch.rows()];
          int count = 0;
          for (int row = 0; row < kept.length; row++) {
            boolean passes =
                test != null
                    ? test.asLong(row) == 1 && !test.isNull
                    : Boolean.TRUE.equals(FluxValues.truth(function.call(batch, row)));
            kept[count] = row;
            count += passes ? 1 : 0;
          }
          return count == batch.rows() ? batch : batch.select(kept, count);
        });
  }
}
