package wick.sort;

import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.SymbolColumn;
import wick.data.Times;

/// The sort keys of one batch's rows.
final class Keys {
  private final Order order;
  private final Dictionary dictionary;
  private final int[] symbols;
  private final long[] times;
  private final long @Nullable [] ties;

  Keys(Batch batch, SortKey key) {
    this.order = key.order();
    this.dictionary = batch.symbols(key.symbol()).dictionary();
    this.symbols = batch.symbols(key.symbol()).codes();
    this.times = batch.longs(key.time());
    this.ties = key.tie() == null ? null : batch.longs(key.tie());
  }

  static int compare(Order order, Dictionary dictionary, Place left, Place right) {
    return compare(order, dictionary, left.symbol(), left.time(), right.symbol(), right.time());
  }

  private static int compare(
      Order order, Dictionary dictionary, int symbol, long time, int otherSymbol, long otherTime) {
    return symbol == otherSymbol || (order == Order.TIME && time != otherTime)
        ? Long.compare(time, otherTime)
        : dictionary.compare(symbol, otherSymbol);
  }

  Place at(int row) {
    return new Place(symbols[row], times[row]);
  }

  /// The first of the sorted rows `[from, to)` that is not before `place`.
  int firstFrom(Place place, int from, int to) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(order, dictionary, at(middle), place) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /// Whether the row is at `from` or later, and before `before` unless that is null.
  boolean isWithin(int row, Place from, @Nullable Place before) {
    return compare(order, dictionary, at(row), from) >= 0
        && (before == null || compare(order, dictionary, at(row), before) < 0);
  }

  /// Whether rows `[from, to)` are in order.
  boolean areSorted(int from, int to) {
    if (to - from > 1
        && SymbolColumn.endOfRun(symbols, from, to) == to
        && (ties == null || Times.endOfRise(ties, from, to) == to)) {
      return Times.endOfRise(times, from, to) == to;
    }
    for (int row = from + 1; row < to; row++) {
      if (!isInOrder(row - 1, row)) {
        return false;
      }
    }
    return true;
  }

  private boolean areSorted(int[] rows, int count) {
    for (int i = 1; i < count; i++) {
      if (!isInOrder(rows[i - 1], rows[i])) {
        return false;
      }
    }
    return true;
  }

  private boolean isInOrder(int row, int next) {
    int sign = compare(order, dictionary, symbols[row], times[row], symbols[next], times[next]);
    return sign < 0 || (sign == 0 && (ties == null || ties[row] <= ties[next]));
  }

  /// All `count` rows of the batch, in order.
  int[] sortAll(int count) {
    if (order == Order.TIME || dictionary.size() > count) {
      return sort(Batch.allRows(count), count);
    }
    // Usually each symbol's rows come in time order, and need only be dealt out.
    int[] ranks = dictionary.ranks();
    int[] rowRanks = new int[count];
    for (int row = 0; row < count; row++) {
      rowRanks[row] = ranks[symbols[row]];
    }
    int[] ends = new int[ranks.length];
    int[] dealt = CountingSort.order(rowRanks, count, ends);
    boolean areTiesInOrder = ties == null || Times.endOfRise(ties, 0, count) == count;
    boolean isSorted =
        areTiesInOrder && (Times.endOfRise(times, 0, count) == count || sortLateRows(dealt, ends));
    return isSorted ? dealt : sort(dealt, count);
  }

  private boolean sortLateRows(int[] dealt, int[] ends) {
    LateRows late = new LateRows(dealt, times);
    for (int rank = 0, from = 0; rank < ends.length; from = ends[rank++]) {
      if (ends[rank] > from && !late.sort(from, ends[rank])) {
        return false;
      }
    }
    return true;
  }

  /// The first `count` of `rows`, in order. The array given may be reused.
  int[] sort(int[] rows, int count) {
    if (areSorted(rows, count)) {
      return rows;
    }
    int[] ranks = dictionary.ranks();
    RadixSort sort = new RadixSort(rows, count);
    if (ties != null) {
      sort.byValue(ties);
    }
    sort.byRank(symbols, ranks);
    // Where each symbol's rows came in time order, as is usual, that was enough.
    if (order == Order.TIME || !areSorted(sort.rows(), count)) {
      sort.byValue(times);
      if (order == Order.SYM) {
        sort.byRank(symbols, ranks);
      }
    }
    return sort.rows();
  }
}
