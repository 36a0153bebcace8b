package wick.flux.table;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// An open stream.
public interface TableCursor extends AutoCloseable {
  /// The next table, or null after the last. The one before can no longer be read, and need not
  /// have been read to its end.
  @Nullable FluxTable next();

  @Override
  void close();

  /// Tables that need nothing closed.
  static TableCursor of(List<FluxTable> tables) {
    return of(tables.iterator(), () -> {});
  }

  static TableCursor of(Iterator<FluxTable> tables, Runnable onClose) {
    return new TableCursor() {
      @Override
      public @Nullable FluxTable next() {
        return tables.hasNext() ? tables.next() : null;
      }

      @Override
      public void close() {
        onClose.run();
      }
    };
  }

  /// Changes each table, and drops those for which `change` gives null.
  default TableCursor map(Function<FluxTable, @Nullable FluxTable> change) {
    TableCursor source = this;
    return new TableCursor() {
      @Override
      public @Nullable FluxTable next() {
        for (FluxTable table; (table = source.next()) != null; ) {
          FluxTable changed = change.apply(table);
          if (changed != null) {
            return changed;
          }
        }
        return null;
      }

      @Override
      public void close() {
        source.close();
      }
    };
  }
}
