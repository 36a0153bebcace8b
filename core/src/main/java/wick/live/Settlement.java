package wick.live;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Names;
import wick.store.Scribe;
import wick.store.StoredFile;

/// Settles the rows that have arrived against each other and a table's, and writes what stays.
final class Settlement implements AutoCloseable {
  private final Desk desk;
  private final Scribe scribe;
  private final Arrivals arrivals;
  private final Tie.Columns columns;
  private final Meeting meeting;
  private final int arrived;

  /// The rows that arrived, and then the stored ones that they meet.
  private final Batch rows;

  private final boolean[] dropped;
  private final BitSet changed = new BitSet();
  private boolean hasTies;
  private long repeats;

  /// @param files in the order of their ties
  /// @param scribes gives one for the writes' form, with the dictionary that it is given
  Settlement(Inflow writes, List<StoredFile> files, Function<Dictionary, Scribe> scribes) {
    this.desk = Desk.take(writes.definition().form().view(), writes.rows());
    this.arrivals = new Arrivals(writes, desk);
    this.scribe = scribes.apply(desk.symbols());
    this.columns = Tie.Columns.of(writes.definition());
    this.rows = arrivals.rows();
    this.arrived = rows.rows();
    boolean onlyAppends = columns.key() == null && arrivals.areAll(Rule.APPEND);
    try {
      this.meeting = new Meeting(scribe, onlyAppends ? List.of() : files, rows);
    } catch (RuntimeException e) {
      scribe.close();
      throw e;
    }
    rows.append(meeting.rows(), 0, meeting.rows().rows());
    this.dropped = new boolean[rows.rows()];

    if (!onlyAppends) {
      settle();
    }
  }

  /// Walks both kinds of row in order. Each stored one is at the moment of some that arrived.
  private void settle() {
    int[] sorted = Scribe.order(meeting.rows());
    int[] stored = sorted == null ? Batch.allRows(meeting.rows().rows()) : sorted;
    int[] codes = rows.symbols(Names.SYM).codes();
    long[] times = rows.longs(Names.TIME);
    for (int from = 0, to, first = 0, end; from < arrived; from = to, first = end) {
      to = from + 1;
      while (to < arrived && times[to] == times[from] && codes[to] == codes[from]) {
        to++;
      }
      end = first;
      while (end < stored.length
          && times[arrived + stored[end]] == times[from]
          && codes[arrived + stored[end]] == codes[from]) {
        end++;
      }
      if (end > first || (to > from + 1 && !allStay(from, to))) {
        settle(from, to, Arrays.copyOfRange(stored, first, end));
      }
    }
  }

  /// The usual tie: separate trades within one write.
  private boolean allStay(int from, int to) {
    int entry = arrivals.entryOf(from);
    return columns.key() == null
        && arrivals.entryOf(to - 1) == entry
        && (arrivals.isDense(entry) || !arrivals.ruleOf(entry).joinsFields());
  }

  private void settle(int from, int to, int[] stored) {
    hasTies = true;
    Tie tie = new Tie(rows, columns, changed, dropped);
    for (int row : stored) {
      tie.addStored(arrived + row);
    }
    for (int row = from; row < to; row++) {
      int entry = arrivals.entryOf(row);
      Tie.Fate fate = tie.add(row, entry, arrivals.ruleOf(entry), arrivals.copyOf(row));
      dropped[row] = fate != Tie.Fate.ADDED;
      repeats += fate == Tie.Fate.REPEATED ? 1 : 0;
    }
    tie.endWrite();
  }

  long repeats() {
    return repeats;
  }

  /// Files of the rows that are new.
  List<StoredFile> writeAdded() {
    if (!hasTies) {
      return scribe.write(rows);
    }
    boolean[] others = dropped.clone();
    Arrays.fill(others, arrived, others.length, true);
    return scribe.write(rows.without(others));
  }

  /// For the name of each stored file in which a row has changed, what takes its place.
  Map<String, List<StoredFile>> rewriteStored() {
    return meeting.rewrite(rows, arrived, changed, dropped);
  }

  /// Files of just those rows, as they are now.
  List<StoredFile> writeChanged() {
    int[] stored = changed.stream().filter(row -> row >= arrived).toArray();
    return scribe.write(Scribe.sorted(rows.select(stored, stored.length)));
  }

  Scribe scribe() {
    return scribe;
  }

  @Override
  public void close() {
    scribe.close();
    desk.close();
  }
}
