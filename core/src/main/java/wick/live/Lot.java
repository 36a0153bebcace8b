package wick.live;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import wick.data.Resources;
import wick.journal.Entry;
import wick.journal.Heading;
import wick.store.TableDefinition;

/// Entries that are settled together.
///
/// @param definition the table's, with room for them
record Lot(List<Entry> entries, TableDefinition definition) {
  /// The first of some entries, and as many more as fit in memory and go by the same key. A later
  /// write thus has no say in how an earlier one is settled.
  ///
  /// @param table null where there is none yet
  static Lot first(@Nullable TableDefinition table, List<Entry> entries, Resources resources) {
    Set<Heading> fitted = new HashSet<>(Set.of(entries.getFirst().heading()));
    TableDefinition definition = Fit.of(table, entries.getFirst().heading()).definition();
    long rows = 0;
    long bytes = 0;
    int count = 0;
    for (Entry entry : entries) {
      TableDefinition next =
          fitted.add(entry.heading())
              ? Fit.of(definition, entry.heading()).definition()
              : definition;
      rows += entry.rows();
      bytes += entry.bytes();
      boolean fits =
          rows <= Draft.fittingRows(next.form(), resources) && bytes <= resources.memoryBytes() / 4;
      if (count > 0 && !(fits && Objects.equals(next.key(), definition.key()))) {
        break;
      }
      definition = next;
      count++;
    }
    return new Lot(entries.subList(0, count), definition);
  }

  /// Where it ends in the journal.
  long end() {
    return entries.getLast().end();
  }
}
