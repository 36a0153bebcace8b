package wick.bars;

import java.util.List;
import wick.data.Batch;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.Type;

/// Adds the exact mean of bid and ask, or their exact difference, as a column. For one thread.
public final class QuotePrices {
  /// Their spaces keep them apart from any file's column.
  public static final Field MID = new Field("mid price", Type.DOUBLE);

  public static final Field SPREAD = new Field("spread price", Type.DOUBLE);

  private final String bid;
  private final String ask;
  private final boolean addsMid;
  private final boolean addsSpread;
  private final ExactColumn bids = new ExactColumn();
  private final ExactColumn asks = new ExactColumn();
  private final DoubleColumn mids = new DoubleColumn();
  private final DoubleColumn spreads = new DoubleColumn();

  /// Adds those of the two that are among `wanted`.
  public QuotePrices(String bid, String ask, List<String> wanted) {
    this.bid = bid;
    this.ask = ask;
    this.addsMid = wanted.contains(MID.name());
    this.addsSpread = wanted.contains(SPREAD.name());
  }

  public static boolean makes(String column) {
    return column.equals(MID.name()) || column.equals(SPREAD.name());
  }

  /// A view of `batch` with the new columns, good until the next call.
  public Batch addTo(Batch batch) {
    bids.load(batch.column(bid), batch.rows());
    asks.load(batch.column(ask), batch.rows());
    Batch view = batch;
    if (addsMid) {
      mids.reserve(batch.rows());
      bids.combine(1, asks, 5, batch.rows(), mids.values());
      view = view.with(MID, mids);
    }
    if (addsSpread) {
      spreads.reserve(batch.rows());
      asks.combine(-1, bids, 10, batch.rows(), spreads.values());
      view = view.with(SPREAD, spreads);
    }
    return view;
  }
}
