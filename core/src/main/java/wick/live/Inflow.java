package wick.live;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.journal.Entry;
import wick.journal.Heading;
import wick.journal.Journal;
import wick.store.TableDefinition;

/// Some writes to settle, whether or not they are in the journal.
///
/// @param definition the table's, with room for them
/// @param counts each one's rows
/// @param reader gives each one's batch in turn, best with the dictionary that it is given
record Inflow(
    TableDefinition definition,
    List<Heading> headings,
    List<Integer> counts,
    BiConsumer<Dictionary, Consumer<Batch>> reader) {
  static Inflow of(Journal journal, Lot lot) {
    return new Inflow(
        lot.definition(),
        lot.entries().stream().map(Entry::heading).toList(),
        lot.entries().stream().map(Entry::rows).toList(),
        (symbols, sink) -> journal.read(lot.entries(), symbols, (_, rows) -> sink.accept(rows)));
  }

  static Inflow of(Heading heading, Batch rows, TableDefinition definition) {
    return new Inflow(
        definition, List.of(heading), List.of(rows.rows()), (_, sink) -> sink.accept(rows));
  }

  long rows() {
    return counts.stream().mapToLong(count -> count).sum();
  }
}
