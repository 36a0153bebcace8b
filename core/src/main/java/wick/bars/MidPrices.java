package wick.bars;

import wick.data.Batch;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.Names;
import wick.data.Type;

/// Adds a column with the exact mean of bid and ask. For one thread.
public final class MidPrices {
  /// Its space keeps it apart from any file's column.
  public static final Field MID = new Field("mid price", Type.DOUBLE);

  private final ExactColumn bids = new ExactColumn();
  private final ExactColumn asks = new ExactColumn();
  private final DoubleColumn mids = new DoubleColumn();

  /// A view of `batch` with [#MID], good until the next call.
  public Batch addTo(Batch batch) {
    bids.load(batch.doubles(Names.BID), batch.rows());
    asks.load(batch.doubles(Names.ASK), batch.rows());
    mids.reserve(batch.rows());
    bids.mean(asks, batch.rows(), mids.values());
    return batch.with(MID, mids);
  }
}
