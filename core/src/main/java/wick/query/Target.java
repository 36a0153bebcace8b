package wick.query;

import wick.data.Batch;

/// Where a scan's ticks go. Each thread has its own lane.
public interface Target extends AutoCloseable {
  /// One thread's way in.
  interface Lane {
    /// Ticks of equal symbol and time go by `order`, and then by row. The batch is not kept.
    void add(Batch batch, int order);

    /// Hears of each file's rows as they are first read, repeats and all.
    default void see(int file, Batch batch) {}

    void finish();
  }

  Lane lane();

  /// Whether each lane must get whole files, one after another, in the order of their lines.
  default boolean needsWholeFiles() {
    return false;
  }

  /// Whether it wants the rows that an earlier file also has, to settle them itself.
  default boolean takesRepeats() {
    return false;
  }

  @Override
  void close();
}
