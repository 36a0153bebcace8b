package wick.change;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.store.Edit;
import wick.store.Snapshot;
import wick.store.Version;

/// What a change did to a table.
///
/// @param version the table's version afterwards; 0 if there is no table
/// @param committed false where there was nothing to change
/// @param added rows that are new
/// @param removed rows that are gone
/// @param repeated rows that were given, but that the table or an earlier file already had
/// @param updated rows that were given, and that replaced an earlier row with their key
/// @param notes sentences for the user
public record Outcome(
    long version,
    boolean committed,
    long added,
    long removed,
    long repeated,
    long updated,
    List<String> notes) {
  static Outcome unchanged(@Nullable Snapshot table) {
    return new Outcome(table == null ? 0 : table.version(), false, 0, 0, 0, 0, List.of());
  }

  static Outcome of(Edit.Commit commit) {
    Version version = commit.version();
    return new Outcome(
        version.number(), true, version.rowsAdded(), version.rowsRemoved(), 0, 0, commit.notes());
  }

  Outcome withRepeats(long newlyRepeated, long newlyUpdated) {
    return new Outcome(version, committed, added, removed, newlyRepeated, newlyUpdated, notes);
  }

  /// With more notes before its own.
  public Outcome withNotes(List<String> earlier) {
    return new Outcome(
        version,
        committed,
        added,
        removed,
        repeated,
        updated,
        Stream.concat(earlier.stream(), notes.stream()).toList());
  }

  /// This and a later change together.
  public Outcome then(Outcome next) {
    return new Outcome(
            next.version,
            committed || next.committed,
            added + next.added,
            removed + next.removed,
            repeated + next.repeated,
            updated + next.updated,
            next.notes)
        .withNotes(notes);
  }
}
