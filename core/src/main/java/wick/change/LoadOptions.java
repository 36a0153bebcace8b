package wick.change;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wick.data.Rows;
import wick.read.layout.Hints;
import wick.store.Partitioning;

/// How files are loaded. Start from [#DEFAULT].
///
/// @param hints how to read the files
/// @param by the columns that keep views of one symbol apart; empty for the table's own
/// @param key for a new table, the columns that identify a row along with its time and symbol
/// @param partitioning for a new table; by month if null
/// @param stampTime give the rows of files with no time column the time of the load
/// @param commitEachFile make a version for each file, so that a failure keeps the earlier ones
/// @param rejects null stops at a bad row. Otherwise such rows are left out, and given to this
///   before the commit.
public record LoadOptions(
    Hints hints,
    Mode mode,
    List<String> by,
    @Nullable List<String> key,
    @Nullable Partitioning partitioning,
    boolean stampTime,
    boolean commitEachFile,
    @Nullable Consumer<Rows> rejects) {
  public static final LoadOptions DEFAULT =
      new LoadOptions(Hints.NONE, Mode.MERGE, List.of(), null, null, false, false, null);

  /// What becomes of the rows that the table has at the files' times.
  public enum Mode {
    /// They stay, and only what is new is added.
    MERGE,
    /// They stay, and everything is added.
    APPEND,
    /// Each symbol's rows give way, over the span that each file has of it.
    REPLACE
  }

  public LoadOptions withHints(Hints other) {
    return new LoadOptions(other, mode, by, key, partitioning, stampTime, commitEachFile, rejects);
  }

  public LoadOptions withMode(Mode other) {
    return new LoadOptions(hints, other, by, key, partitioning, stampTime, commitEachFile, rejects);
  }

  public LoadOptions withKey(String... columns) {
    return new LoadOptions(
        hints, mode, by, List.of(columns), partitioning, stampTime, commitEachFile, rejects);
  }

  public LoadOptions withPartitioning(String typed) {
    return new LoadOptions(
        hints, mode, by, key, Partitioning.parse(typed), stampTime, commitEachFile, rejects);
  }
}
