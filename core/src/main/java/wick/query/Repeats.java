package wick.query;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Field;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Type;

/// Drops the rows that an earlier file already had, from rows sorted by symbol, time and tie.
///
/// A tick found `m` times in earlier files and `n` times in this one is kept `max(m, n)` times.
/// Bars are keyed instead: a later file's bar replaces an earlier file's.
///
/// @param identity the columns that make two rows the same
record Repeats(Schema identity, boolean keyed) {
  /// The column that has a row's file, by rank, above its batch's order.
  static final Field TIE = new Field("tie order", Type.INTEGER);

  static long tie(int fileRank, int order) {
    return ((long) fileRank << 32) + ((long) order - Integer.MIN_VALUE);
  }

  /// Rows of equal symbol and time must all be in this batch.
  Batch drop(Batch batch) {
    int[] symbols = batch.symbols(Names.SYM).codes();
    long[] times = batch.longs(Names.TIME);
    long[] ties = batch.longs(TIE.name());
    Batch compared = batch.project(identity);
    boolean[] dropped = new boolean[batch.rows()];
    for (int from = 0, to; from < batch.rows(); from = to) {
      to = from + 1;
      while (to < batch.rows() && times[to] == times[from] && symbols[to] == symbols[from]) {
        to++;
      }
      if (ties[from] >>> 32 != ties[to - 1] >>> 32) {
        mark(compared, ties, from, to, dropped);
      }
    }
    return RowTest.filter(batch, List.of(RowTest.of(_ -> row -> !dropped[row])));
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
      long file = ties[row] >>> 32;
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
