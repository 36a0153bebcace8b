package wick.live;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.store.TableDefinition;

/// Applies the rules for repeats, keys and fields to the rows of one symbol and time.
///
/// Rows are found by hashing, since a feed with times in seconds may have thousands that are tied.
final class Tie {
  /// What became of a row that arrived.
  enum Fate {
    ADDED,
    REPEATED,
    /// Its values are now in an earlier row.
    ABSORBED
  }

  /// The places in a table's view of the columns that the rules compare.
  ///
  /// @param fields all but the time, the symbol and the tags
  /// @param key with the tags; null for none
  record Columns(BitSet tags, BitSet fields, @Nullable BitSet key, boolean keepsRepeats) {
    static Columns of(TableDefinition definition) {
      Schema view = definition.form().view();
      BitSet tags = places(view, definition.form().tags());
      BitSet fields = places(view, view.names().subList(2, view.size()));
      fields.andNot(tags);
      List<String> key = definition.key();
      return new Columns(
          tags, fields, key == null ? null : union(tags, places(view, key)), definition.append());
    }

    private static BitSet places(Schema view, List<String> names) {
      BitSet places = new BitSet();
      names.forEach(name -> places.set(view.indexOf(name)));
      return places;
    }
  }

  private final Batch batch;
  private final Columns columns;
  private final BitSet changed;
  private final boolean[] dropped;
  private final List<Row> rows = new ArrayList<>();
  private final Map<BitSet, Lookup> lookups = new HashMap<>();

  /// The fields that the latest write has replaced, in each series that it has rows of.
  private final Map<Alike, BitSet> replaced = new HashMap<>();

  private int places;
  private int latestWrite = -1;

  /// Whether some row is still listed under the nulls that it had before a line joined it.
  private boolean hasJoined;

  /// A row that stays.
  private static final class Row {
    final int number;

    /// Among the ties.
    final int place;

    /// Its fields that a row of `write` has brought or has repeated, and no other of them can.
    BitSet claimed = new BitSet();

    int write = -1;

    Row(int number, int place) {
      this.place = place;
      this.number = number;
    }

    boolean isClaimed(int by, BitSet fields) {
      return write == by && (fields.isEmpty() || claimed.intersects(fields));
    }

    void claim(int by, BitSet fields) {
      claimed = write == by ? union(claimed, fields) : fields;
      write = by;
    }
  }

  /// Rows that agree in some columns, in order.
  private static final class Alike {
    final List<Row> rows = new ArrayList<>(2);

    /// The rows before `unclaimed` are claimed by `write`.
    int write = -1;

    int unclaimed;

    /// For some fields, how many rows from the first on are known to have no room for them.
    final Map<BitSet, Integer> passed = new HashMap<>();

    @Nullable Row firstFor(BitSet fields, Predicate<Row> hasRoom) {
      int at = passed.getOrDefault(fields, 0);
      while (at < rows.size() && !hasRoom.test(rows.get(at))) {
        at++;
      }
      passed.put(fields, at);
      return at < rows.size() && !fields.isEmpty() ? rows.get(at) : null;
    }
  }

  /// The rows by their values in some columns.
  private final class Lookup {
    final BitSet compared;
    final Map<List<@Nullable Object>, Alike> groups = new HashMap<>();

    Lookup(BitSet compared) {
      this.compared = compared;
      rows.forEach(this::add);
    }

    Alike like(int row) {
      List<@Nullable Object> values = new ArrayList<>(compared.cardinality());
      for (int at = compared.nextSetBit(0); at >= 0; at = compared.nextSetBit(at + 1)) {
        values.add(comparable(batch.column(at), row));
      }
      return groups.computeIfAbsent(values, _ -> new Alike());
    }

    void add(Row row) {
      List<Row> alike = like(row.number).rows;
      int at = alike.size();
      while (at > 0 && alike.get(at - 1).place > row.place) {
        at--;
      }
      alike.add(at, row);
    }
  }

  /// @param changed is given the rows whose values change
  /// @param dropped marks those that are left with none
  Tie(Batch batch, Columns columns, BitSet changed, boolean[] dropped) {
    this.dropped = dropped;
    this.batch = batch;
    this.columns = columns;
    this.changed = changed;
  }

  void addStored(int row) {
    rows.add(new Row(row, places++));
  }

  /// Rows come after those that are stored, in the order of their arrival.
  ///
  /// @param copy as in [Write#COPY], or 0 or less to count within the write
  Fate add(int row, int write, Rule rule, long copy) {
    if (write != latestWrite) {
      endWrite();
      latestWrite = write;
    }
    BitSet key = columns.key();
    if (key != null && hasKey(row, key)) {
      List<Row> same = by(key).like(row).rows;
      return same.isEmpty() ? keep(row, write, key) : overlay(row, same.getLast());
    }
    if (rule == Rule.FILE && hasJoined) {
      lookups.clear();
      hasJoined = false;
    }
    if (rule == Rule.REPLACE) {
      return replace(row, write);
    }
    BitSet fields = rule == Rule.POINTS ? filled(row) : columns.fields();
    if (rule != Rule.APPEND && !columns.keepsRepeats() && isRepeat(row, write, fields, copy)) {
      return Fate.REPEATED;
    }
    Row partner = rule == Rule.POINTS ? firstWithNoneOf(row, fields) : null;
    if (partner == null) {
      return keep(row, write, fields);
    }
    partner.claim(write, fields);
    overlay(row, partner);
    hasJoined = true;
    for (Lookup lookup : lookups.values()) {
      if (lookup.compared.intersects(fields)) {
        lookup.add(partner);
      }
    }
    return Fate.ABSORBED;
  }

  private Fate replace(int row, int write) {
    BitSet fields = filled(row);
    Alike series = by(columns.tags()).like(row);
    if (!replaced.containsKey(series)) {
      series.passed.clear();
    }
    replaced.merge(series, fields, Tie::union);
    Row earlier = series.firstFor(fields, each -> each.write != write);
    if (earlier == null) {
      return keep(row, write, fields);
    }
    earlier.claim(write, fields);
    return overlay(row, earlier);
  }

  /// Takes away the values that the latest write has replaced with fewer of its own.
  void endWrite() {
    if (replaced.isEmpty()) {
      return;
    }
    replaced.forEach((series, fields) -> series.rows.forEach(row -> clear(row, fields)));
    rows.removeIf(row -> dropped[row.number]);
    replaced.clear();
    lookups.clear();
  }

  private void clear(Row row, BitSet fields) {
    BitSet surplus = filled(row.number);
    surplus.and(fields);
    surplus.andNot(row.write == latestWrite ? row.claimed : new BitSet());
    if (!surplus.isEmpty()) {
      surplus.stream().forEach(column -> batch.column(column).setNulls(row.number, row.number + 1));
      changed.set(row.number);
      dropped[row.number] = filled(row.number).isEmpty();
    }
  }

  /// A line that was joined with another must still be known when it is sent again, so only the
  /// fields that it has are compared.
  private boolean isRepeat(int row, int write, BitSet fields, long copy) {
    Alike alike = by(union(columns.tags(), fields)).like(row);
    if (copy > 0) {
      return alike.rows.size() >= copy;
    }
    alike.unclaimed = alike.write == write ? alike.unclaimed : 0;
    alike.write = write;
    while (alike.unclaimed < alike.rows.size()) {
      Row earlier = alike.rows.get(alike.unclaimed++);
      if (!earlier.isClaimed(write, fields)) {
        earlier.claim(write, fields);
        return true;
      }
    }
    return false;
  }

  private @Nullable Row firstWithNoneOf(int row, BitSet fields) {
    return by(columns.tags())
        .like(row)
        .firstFor(fields, each -> !filled(each.number).intersects(fields));
  }

  /// A row that was acknowledged while its table was being given the key may lack it.
  private boolean hasKey(int row, BitSet key) {
    for (int at = key.nextSetBit(0); at >= 0; at = key.nextSetBit(at + 1)) {
      if (columns.fields().get(at) && batch.column(at).isNull(row)) {
        return false;
      }
    }
    return true;
  }

  private Fate keep(int number, int write, BitSet fields) {
    Row row = new Row(number, places++);
    row.claim(write, fields);
    rows.add(row);
    lookups.values().forEach(lookup -> lookup.add(row));
    return Fate.ADDED;
  }

  private Fate overlay(int row, Row earlier) {
    if (!batch.overlay(row, earlier.number)) {
      return Fate.REPEATED;
    }
    changed.set(earlier.number);
    return Fate.ABSORBED;
  }

  private Lookup by(BitSet compared) {
    return lookups.computeIfAbsent(compared, Lookup::new);
  }

  private BitSet filled(int row) {
    BitSet fields = columns.fields();
    BitSet filled = new BitSet();
    for (int at = fields.nextSetBit(0); at >= 0; at = fields.nextSetBit(at + 1)) {
      filled.set(at, !batch.column(at).isNull(row));
    }
    return filled;
  }

  private static @Nullable Object comparable(Column column, int row) {
    if (column instanceof SymbolColumn symbols) {
      return symbols.codes()[row];
    }
    // Adding zero turns -0.0 into the 0.0 that a file has.
    return column instanceof DoubleColumn doubles
        ? (Object) (doubles.values()[row] + 0.0)
        : column.get(row);
  }

  private static BitSet union(BitSet one, BitSet other) {
    BitSet both = (BitSet) one.clone();
    both.or(other);
    return both;
  }
}
