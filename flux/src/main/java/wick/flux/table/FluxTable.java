package wick.flux.table;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;

/// A table, whose rows can be read once.
public final class FluxTable {
  /// The size to aim at for a batch that a function makes.
  public static final int BATCH_ROWS = 8_192;

  private final TableHead head;
  private final Supplier<@Nullable Batch> batches;
  private @Nullable Batch ahead;
  private boolean ended;

  /// `batches` gives batches of the head's schema, which may be empty, and then null.
  public FluxTable(TableHead head, Supplier<@Nullable Batch> batches) {
    this.head = head;
    this.batches = batches;
  }

  public static FluxTable of(TableHead head, List<Batch> batches) {
    Iterator<Batch> rest = batches.iterator();
    return new FluxTable(head, () -> rest.hasNext() ? rest.next() : null);
  }

  /// A small table, from its rows' values by column name.
  public static FluxTable ofRows(
      TableHead head, List<? extends Map<String, ? extends @Nullable Object>> rows) {
    Batch batch = head.newBatch(rows.size());
    for (FluxColumn column : head.columns()) {
      if (!head.isKey(column.name())) {
        Column cells = batch.column(column.name());
        for (int row = 0; row < rows.size(); row++) {
          column.type().set(cells, row, rows.get(row).get(column.name()));
        }
      }
    }
    return of(head, List.of(batch));
  }

  public TableHead head() {
    return head;
  }

  /// The next batch, which has at least one row, or null after the last.
  public @Nullable Batch next() {
    Batch batch = isEmpty() ? null : ahead;
    ahead = null;
    return batch;
  }

  /// Whether no row is left. It reads ahead to know.
  public boolean isEmpty() {
    while (ahead == null && !ended) {
      Batch batch = batches.get();
      ended = batch == null;
      ahead = batch != null && batch.rows() > 0 ? batch : null;
    }
    return ahead == null;
  }

  /// A table whose batches are this one's, changed as they are read.
  public FluxTable map(TableHead changed, UnaryOperator<Batch> change) {
    return new FluxTable(
        changed,
        () -> {
          Batch batch = next();
          return batch == null ? null : change.apply(batch);
        });
  }

  /// The same rows under another head: see [TableHead#adopt].
  public FluxTable as(TableHead changed) {
    return map(changed, batch -> changed.adopt(head, batch));
  }
}
