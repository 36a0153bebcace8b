package wick.query;

import wick.data.Batch;

/// Where a scan's ticks go. Each thread has its own lane.
interface Target extends AutoCloseable {
  /// One thread's way in.
  interface Lane {
    /// Ticks of equal symbol and time go by `order`, and then by row. The batch is not kept.
    void add(Batch batch, int order);

    void finish();
  }

  Lane lane();

  @Override
  void close();
}
