package wick.flux.table;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A plan for some tables. It never changes, and can be opened any number of times.
@FunctionalInterface
public interface TableStream {
  TableCursor open();

  /// This stream with the step done too, or null if it cannot do the step itself.
  default @Nullable TableStream absorb(Step step) {
    return null;
  }

  /// The times that `range` has asked for, which windows are clipped to whatever has since become
  /// of `_start` and `_stop`. A builtin's stream has those of its inputs unless it has its own.
  default Step.@Nullable Range bounds() {
    return null;
  }

  default void forEach(Consumer<FluxTable> action) {
    try (TableCursor tables = open()) {
      for (FluxTable table; (table = tables.next()) != null; ) {
        action.accept(table);
      }
    }
  }

  /// Changes each table in turn, and drops those for which `change` gives null. The new keys must
  /// be distinct: see [Regrouping] for when they may not be.
  default TableStream eachTable(Function<FluxTable, @Nullable FluxTable> change) {
    return () -> open().map(change);
  }
}
