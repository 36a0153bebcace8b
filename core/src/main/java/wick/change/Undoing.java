package wick.change;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Schema;
import wick.data.WickException;
import wick.sort.Ties;
import wick.store.TableDefinition;

/// Works out a table's rows without one change. Any thread may use it.
///
/// It is given the rows that the change's files had before it, those that they had after it, and
/// those that the table has now, as origins 0, 1 and 2. Rows that the change removed come back in
/// their old places, unless a later write has brought them, or another row with their key. Rows
/// that it added go.
final class Undoing implements UnaryOperator<Batch> {
  private static final int BEFORE = 0;
  private static final int AFTER = 1;
  private static final int NOW = 2;

  private final Schema view;
  private final @Nullable Schema key;
  private final List<String> keyColumns;
  private final LongAdder removed = new LongAdder();

  Undoing(TableDefinition definition) {
    List<String> columns = definition.key();
    this.keyColumns = requireNonNullElse(columns, List.of());
    this.view = definition.form().view();
    this.key = columns == null ? null : Keys.identity(definition.form(), columns);
  }

  boolean hasKey() {
    return key != null;
  }

  long removed() {
    return removed.sum();
  }

  @Override
  public Batch apply(Batch batch) {
    long[] ties = batch.longs(Ties.COLUMN.name());
    Batch values = batch.project(view);
    boolean[] dropped = new boolean[batch.rows()];
    Ties.forEach(
        batch,
        (from, to) -> {
          if (to - from == 1) {
            dropped[from] = Ties.origin(ties[from]) == AFTER;
          } else {
            settle(values, ties, from, to, dropped);
          }
        });
    Batch kept = batch.without(dropped);
    keyColumns.forEach(column -> Keys.refuseNulls(kept, column));
    return kept;
  }

  /// How often one row is found in each origin, and how many more copies are still to be kept.
  private static final class Copies {
    final int[] found = new int[3];
    int wanted;

    int change() {
      return found[AFTER] - found[BEFORE];
    }

    void decide() {
      int undone = Math.max(0, found[NOW] - change());
      // As for a file's rows, what has been written again since is not doubled.
      wanted = change() < 0 ? Math.max(found[NOW], Math.min(found[BEFORE], undone)) : undone;
    }
  }

  private void settle(Batch values, long[] ties, int from, int to, boolean[] dropped) {
    Map<List<@Nullable Object>, Copies> distinct = new HashMap<>();
    Copies[] copies = new Copies[to - from];
    for (int row = from; row < to; row++) {
      boolean asLast = row > from && values.areEqual(row - 1, row);
      copies[row - from] =
          asLast
              ? copies[row - from - 1]
              : distinct.computeIfAbsent(values.row(row), _ -> new Copies());
      copies[row - from].found[Ties.origin(ties[row])]++;
    }
    distinct.values().forEach(Copies::decide);
    if (key != null) {
      giveWayToLaterRows(values.project(key), copies, from);
    }
    distinct.values().forEach(each -> removed.add(Math.max(0, each.found[NOW] - each.wanted)));
    for (int row = from; row < to; row++) {
      dropped[row] = Ties.origin(ties[row]) == AFTER || copies[row - from].wanted-- <= 0;
    }
  }

  private static void giveWayToLaterRows(Batch keys, Copies[] copies, int from) {
    Map<List<@Nullable Object>, Copies> holders = new HashMap<>();
    Set<Copies> settled = new HashSet<>();
    for (int at = copies.length - 1; at >= 0; at--) {
      Copies row = copies[at];
      if (row.wanted > 0 && settled.add(row)) {
        Copies holder = holders.putIfAbsent(keys.row(from + at), row);
        if (row.wanted > 1
            || (holder != null && holder.found[BEFORE] > 0 && row.found[BEFORE] > 0)) {
          throw new WickException(
              "the rows to restore are older than the table's key, and some share one",
              "take the key away first, with wick table set --no-key");
        }
        row.wanted = holder == null ? 1 : 0;
      }
    }
  }
}
