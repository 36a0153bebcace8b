package wick.query;

import wick.data.Batch;
import wick.data.Names;
import wick.data.SymbolColumn;
import wick.sort.CountingSort;

/// Brings together the rows of a batch that go to the same or neighbouring bars.
///
/// Folding them then runs through memory in order, which more than pays for the copy. Rows of equal
/// symbol and time keep their order.
final class Locality {
  private static final int WORTHWHILE_RUN = 16;
  private static final int TIME_BUCKET_BITS = 10;
  private static final int TELLING_ROWS = 64;

  private Locality() {}

  static Batch improve(Batch batch) {
    int rows = batch.rows();
    SymbolColumn symbols = batch.symbols(Names.SYM);
    if (SymbolColumn.areInterleaved(symbols.codes(), rows)) {
      int known = symbols.dictionary().size();
      return known > rows / WORTHWHILE_RUN
          ? batch
          : batch.select(CountingSort.order(symbols.codes(), rows, new int[known]), rows);
    }
    long[] times = batch.longs(Names.TIME);
    return rows > 1 << TIME_BUCKET_BITS && areShuffled(times)
        ? batch.select(
            CountingSort.order(roughTimes(times, rows), rows, new int[1 << TIME_BUCKET_BITS]), rows)
        : batch;
  }

  private static boolean areShuffled(long[] times) {
    int falls = 0;
    for (int row = 1; row < TELLING_ROWS; row++) {
      falls += times[row] < times[row - 1] ? 1 : 0;
    }
    return falls > TELLING_ROWS / 4;
  }

  /// The high bits of each time's distance from the earliest.
  private static int[] roughTimes(long[] times, int rows) {
    long earliest = times[0];
    long latest = times[0];
    for (int row = 0; row < rows; row++) {
      earliest = Math.min(earliest, times[row]);
      latest = Math.max(latest, times[row]);
    }
    int shift =
        Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(latest - earliest) - TIME_BUCKET_BITS);
    int[] buckets = new int[rows];
    for (int row = 0; row < rows; row++) {
      buckets[row] = (int) ((times[row] - earliest) >>> shift);
    }
    return buckets;
  }
}
