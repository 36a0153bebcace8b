package wick.flux.table;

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

  /// Changes each table in turn, and drops those for which `change` gives null. The new keys must
  /// be distinct: see [Regrouping] for when they may not be.
  default TableStream eachTable(Function<FluxTable, @Nullable FluxTable> change) {
    return () -> open().map(change);
  }
}
