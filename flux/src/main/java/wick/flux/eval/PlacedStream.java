package wick.flux.eval;

import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.flux.syntax.Position;
import wick.flux.table.FluxTable;
import wick.flux.table.Step;
import wick.flux.table.TableCursor;
import wick.flux.table.TableStream;

/// The stream of a builtin, which says where the script called it when reading it fails.
record PlacedStream(
    TableStream inner, String builtin, Position at, FluxRun run, Step.@Nullable Range bounds)
    implements TableStream {

  @Override
  public @Nullable TableStream absorb(Step step) {
    return run.<@Nullable TableStream>readAt(at, () -> inner.absorb(step));
  }

  @Override
  public TableCursor open() {
    TableCursor tables = run.readAt(at, inner::open);
    return new TableCursor() {
      @Override
      public @Nullable FluxTable next() {
        FluxTable table = run.<@Nullable FluxTable>readAt(at, tables::next);
        return table == null
            ? null
            : new FluxTable(table.head(), () -> run.<@Nullable Batch>readAt(at, table::next));
      }

      @Override
      public void close() {
        tables.close();
      }
    };
  }
}
