package wick.store;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;

/// A table as it was at one version, perhaps with the live writes since. It never changes, and its
/// files outlast it by ten minutes at least.
///
/// @param files in the order of their ties
/// @param held the files that wait for a rollover, which no query reads
/// @param lastTicks each symbol's last tick, once a query has found them
public record Snapshot(
    TableName name,
    long version,
    TableDefinition definition,
    List<StoredFile> files,
    List<StoredFile> held,
    Backlog backlog,
    Memo<Batch> lastTicks) {

  /// Files of an earlier form may be among them, and are read without their summaries.
  public static Snapshot of(
      TableName name,
      long version,
      TableDefinition definition,
      List<StoredFile> files,
      Backlog backlog) {
    long signature = DefinitionText.signature(definition.form());
    List<StoredFile> readable =
        files.stream()
            .map(file -> file.form() == signature ? file : file.withoutSummaries())
            .toList();
    return new Snapshot(name, version, definition, readable, List.of(), backlog, new Memo<>());
  }

  Snapshot withRepeats(long repeats) {
    return new Snapshot(
        name, version, definition, files, held, new Backlog(0, backlog.held(), repeats), lastTicks);
  }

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
