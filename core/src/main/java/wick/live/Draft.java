package wick.live;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Resources;
import wick.store.Flushed;
import wick.store.Snapshot;
import wick.store.Standing;
import wick.store.StoredFile;
import wick.store.TableDefinition;
import wick.store.TableForm;

/// A table with the journal's entries up to some position, before or instead of a commit.
///
/// @param held the files that wait for a rollover
/// @param flushed how much of the journal the files have
record Draft(
    TableDefinition definition, List<StoredFile> files, List<StoredFile> held, Flushed flushed) {
  /// One file's worth, which is also about what is quick to sort.
  private static final int MOST_ROWS = 2 << 20;

  private static final int BYTES_A_VALUE = 8;

  /// @param definition the table's own, or one with more room
  static Draft of(Standing base, TableDefinition definition) {
    Snapshot table = base.table();
    return new Draft(
        definition,
        table == null ? List.of() : table.files(),
        table == null ? List.of() : table.held(),
        base.flushed());
  }

  static @Nullable TableDefinition definitionOf(Standing base) {
    Snapshot table = base.table();
    return table == null ? null : table.definition();
  }

  /// How many rows of a form are worked on at once.
  static int fittingRows(TableForm form, Resources resources) {
    return Math.clamp(
        resources.memoryBytes() / 4 / BYTES_A_VALUE / (form.stored().size() + 1), 1, MOST_ROWS);
  }

  /// In the order of their ties.
  List<StoredFile> all() {
    return concat(files, held);
  }

  Draft with(TableDefinition other) {
    return new Draft(other, files, held, flushed);
  }

  /// With the same done to the files that are shown and to those that are held.
  Draft withEach(UnaryOperator<List<StoredFile>> change) {
    return new Draft(definition, change.apply(files), change.apply(held), flushed);
  }

  /// After a settlement of the entries up to `position`.
  Draft after(Settlement settlement, List<StoredFile> added, long position) {
    Map<String, List<StoredFile>> rewritten = settlement.rewriteStored();
    Draft updated =
        withEach(some ->
            some.stream()
                .flatMap(file -> rewritten.getOrDefault(file.name(), List.of(file)).stream())
                .toList());
    return new Draft(
        definition,
        definition.holds() ? updated.files : concat(updated.files, added),
        definition.holds() ? concat(updated.held, added) : updated.held,
        new Flushed(position, flushed.repeats() + settlement.repeats()));
  }

  static List<StoredFile> concat(List<StoredFile> earlier, List<StoredFile> later) {
    return Stream.concat(earlier.stream(), later.stream()).toList();
  }
}
