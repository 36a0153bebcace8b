package wick.live;

import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Schema;

/// The batches that writes are settled in, with their dictionary. For one thread at a time.
///
/// They are used again: new ones would outlive a collection, and make the heap grow at each flush.
record Desk(Dictionary symbols, Batch arrived, Batch sorted) implements AutoCloseable {
  private static final Queue<SoftReference<Desk>> SPARE = new ArrayBlockingQueue<>(2);
  private static final int MOST_SYMBOLS = 1 << 16;

  /// A smaller desk is soon made, and would push a larger one out.
  private static final int LEAST_ROWS = 1 << 16;

  static Desk take(Schema view, long rows) {
    for (SoftReference<Desk> spare : rows < LEAST_ROWS ? List.<SoftReference<Desk>>of() : SPARE) {
      Desk desk = spare.get();
      if (desk != null && desk.arrived.schema().equals(view) && SPARE.remove(spare)) {
        return desk;
      }
    }
    Dictionary symbols = new Dictionary();
    return new Desk(symbols, Batch.empty(view, symbols), Batch.empty(view, symbols));
  }

  @Override
  public void close() {
    if (arrived.rows() >= LEAST_ROWS && symbols.size() <= MOST_SYMBOLS) {
      arrived.clear();
      for (SoftReference<Desk> spare = new SoftReference<>(this); !SPARE.offer(spare); ) {
        SoftReference<Desk> _ = SPARE.poll();
      }
    }
  }
}
