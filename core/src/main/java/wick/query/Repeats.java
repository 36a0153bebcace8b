package wick.query;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Schema;
import wick.sort.Ties;

/// Drops the rows that an earlier file already had, from rows sorted by symbol, time and tie.
///
/// A tick found `m` times in earlier files and `n` times in this one is kept `max(m, n)` times.
/// Bars are keyed instead: a later file's bar replaces an earlier file's.
///
/// @param identity the columns that make two rows the same
public record Repeats(Schema identity, boolean keyed) {
  /// The batch has [Ties#COLUMN], whose origins are the files.
  Batch drop(Batch batch) {
    boolean[] repeated = find(batch);
    return batch.without(repeated);
  }

  /// Marks the rows to drop. Rows of equal symbol and time must all be in this batch.
  public boolean[] find(Batch batch) {
    long[] ties = batch.longs(Ties.COLUMN.name());
    Batch compared = batch.project(identity);
    boolean[] dropped = new boolean[batch.rows()];
    Ties.forEach(
        batch,
        (from, to) -> {
          if (!keyed && isTwiceTheSame(compared, ties, from, to)) {
            Arrays.fill(dropped, (from + to) >>> 1, to, true);
          } else if (Ties.origin(ties[from]) != Ties.origin(ties[to - 1])) {
            mark(compared, ties, from, to, dropped);
          }
        });
    return dropped;
  }

  /// The usual overlap, which needs no counting: two files have the same rows in the same order.
  private static boolean isTwiceTheSame(Batch compared, long[] ties, int from, int to) {
    int half = (to - from) / 2;
    boolean same =
        (to - from) % 2 == 0
            && Ties.origin(ties[from]) == Ties.origin(ties[from + half - 1])
            && Ties.origin(ties[from]) != Ties.origin(ties[from + half])
            && Ties.origin(ties[from + half]) == Ties.origin(ties[to - 1]);
    for (int row = from; row < from + half && same; row++) {
      same = compared.areEqual(row, row + half);
    }
    return same;
  }

  private void mark(Batch compared, long[] ties, int from, int to, boolean[] dropped) {
    final class Tally {
      long file = -1;
      int inFile;
      int kept;
    }
    Map<List<@Nullable Object>, Tally> tallies = new HashMap<>();
    for (int step = 0; step < to - from; step++) {
      int row = keyed ? to - 1 - step : from + step;
      long file = Ties.origin(ties[row]);
      Tally tally = tallies.computeIfAbsent(compared.row(row), _ -> new Tally());
      if (keyed) {
        tally.file = Math.max(tally.file, file);
        dropped[row] = file != tally.file;
      } else {
        tally.inFile = file == tally.file ? tally.inFile + 1 : 1;
        tally.file = file;
        dropped[row] = tally.inFile <= tally.kept;
        tally.kept = Math.max(tally.kept, tally.inFile);
      }
    }
  }
}
