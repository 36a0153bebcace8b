package wick.sort;

import wick.data.Batch;
import wick.data.Field;
import wick.data.Names;
import wick.data.Type;

/// Orders rows of equal symbol and time: by where they came from, and then by their batch.
public final class Ties {
  /// The column that has a row's origin above its batch's order.
  public static final Field COLUMN = new Field("tie order", Type.INTEGER);

  /// Hears of the rows `[from, to)`, which share their symbol and time.
  @FunctionalInterface
  public interface Visitor {
    void visit(int from, int to);
  }

  private Ties() {}

  public static long of(int origin, int order) {
    return ((long) origin << 32) + ((long) order - Integer.MIN_VALUE);
  }

  public static int origin(long tie) {
    return (int) (tie >>> 32);
  }

  public static SortKey key(Order order) {
    return new SortKey(order, Names.SYM, Names.TIME, COLUMN.name());
  }

  /// Visits each symbol and time of a sorted batch.
  public static void forEach(Batch batch, Visitor visitor) {
    int[] symbols = batch.symbols(Names.SYM).codes();
    long[] times = batch.longs(Names.TIME);
    int rows = batch.rows();
    for (int from = 0, to; from < rows; from = to) {
      to = from + 1;
      while (to < rows && times[to] == times[from] && symbols[to] == symbols[from]) {
        to++;
      }
      visitor.visit(from, to);
    }
  }
}
