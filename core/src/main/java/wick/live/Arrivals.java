package wick.live;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Conversions;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.SymbolColumn;
import wick.journal.Heading;
import wick.store.Scribe;
import wick.store.TableDefinition;

/// The rows of some writes, in a table's view and in the order of its files.
final class Arrivals {
  private final List<Heading> headings;
  private final TableDefinition definition;

  /// For each entry, its first row in the order of arrival, and then the end.
  private final int[] starts;

  /// The entries that have some field in every row, so that no two of those can be joined.
  private final BitSet dense = new BitSet();

  private final Map<Heading, List<@Nullable String>> targets = new HashMap<>();
  private final Batch rows;

  /// For each sorted row, its place in the order of arrival. Null where that is its own.
  private final int @Nullable [] order;

  /// [Write#COPY], in the order of arrival.
  private long @Nullable [] copies;

  Arrivals(Inflow writes, Desk desk) {
    this.headings = writes.headings();
    this.definition = writes.definition();
    this.starts = new int[headings.size() + 1];
    for (int at = 0; at < headings.size(); at++) {
      starts[at + 1] = starts[at] + writes.counts().get(at);
    }
    Batch arrived = desk.arrived();
    arrived.resize(starts[headings.size()]);
    int[] next = {0};
    writes.reader().accept(desk.symbols(), written -> place(next[0]++, written, arrived));
    if (definition.form().time() == null) {
      Arrays.fill(arrived.longs(Names.TIME), 0);
    }
    this.order = Scribe.order(arrived);
    this.rows = order == null ? arrived : desk.sorted();
    if (order != null) {
      rows.gather(arrived, order, order.length);
    }
  }

  private void place(int entry, Batch written, Batch into) {
    List<@Nullable String> names =
        targets.computeIfAbsent(
            headings.get(entry), heading -> Fit.of(definition, heading).targets());
    int at = starts[entry];
    int count = written.rows();
    if (names.size() < into.schema().size() || names.contains(null)) {
      for (int index = 0; index < into.schema().size(); index++) {
        into.column(index).setNulls(at, at + count);
      }
    }
    for (int index = 0; index < names.size(); index++) {
      String name = names.get(index);
      Column column = written.column(index);
      if (name == null) {
        copies = copies == null ? new long[into.rows()] : copies;
        System.arraycopy(((LongColumn) column).values(), 0, copies, at, count);
        continue;
      }
      Column target = into.column(name);
      if (areAlike(target, column)) {
        target.copy(column, 0, count, at);
      } else if (target instanceof DoubleColumn doubles) {
        Conversions.widen(((LongColumn) column).values(), count, doubles.values(), at);
      } else {
        Conversions.convert(written, index, target, at);
      }
      if (index > 0 && !dense.get(entry) && isField(name) && column.nulls(count) == 0) {
        dense.set(entry);
      }
    }
  }

  private static boolean areAlike(Column one, Column other) {
    return (one instanceof SymbolColumn symbols && other instanceof SymbolColumn others)
        ? symbols.dictionary().equals(others.dictionary())
        : one.getClass() == other.getClass();
  }

  private boolean isField(String name) {
    return !name.equals(Names.SYM) && !definition.form().tags().contains(name);
  }

  Batch rows() {
    return rows;
  }

  /// Which entry a sorted row came in.
  int entryOf(int row) {
    int found = Arrays.binarySearch(starts, arrival(row));
    return found >= 0 ? found : -found - 2;
  }

  Rule ruleOf(int entry) {
    return Rule.valueOf(headings.get(entry).rule());
  }

  boolean areAll(Rule rule) {
    return headings.stream().allMatch(heading -> heading.rule().equals(rule.name()));
  }

  boolean isDense(int entry) {
    return dense.get(entry);
  }

  /// Which copy of itself a row is in its file, or 0 or less where only its entry can tell.
  long copyOf(int row) {
    return copies == null ? 0 : copies[arrival(row)];
  }

  private int arrival(int row) {
    return order == null ? row : order[row];
  }
}
