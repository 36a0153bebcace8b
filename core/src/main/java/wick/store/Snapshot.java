package wick.store;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;

/// A table as it was at one version. It never changes, and its files outlast it by seven days.
///
/// @param files in the order of their ties
/// @param lastTicks each symbol's last tick, once a query has found them
public record Snapshot(
    TableName name,
    long version,
    TableDefinition definition,
    List<StoredFile> files,
    Memo<Batch> lastTicks) {
  public TableForm form() {
    return definition.form();
  }

  public long rows() {
    return StoredFile.rows(files);
  }

  /// Summaries included.
  public long bytes() {
    return StoredFile.bytes(files);
  }

  /// Every symbol, with its rows and span. This reads the index of every file.
  public SortedMap<String, Tally> symbols() {
    return new TreeMap<>(StoredFile.symbols(files));
  }

  /// Null for a table with no rows.
  public @Nullable Tally total() {
    return files.stream()
        .map(file -> new Tally(file.rows(), file.first(), file.last()))
        .reduce(Tally::plus)
        .orElse(null);
  }
}
