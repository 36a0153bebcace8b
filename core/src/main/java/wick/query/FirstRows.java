package wick.query;

import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Rows;
import wick.data.SerialRows;

/// The first rows of another result.
final class FirstRows extends SerialRows {
  private long wanted;

  static Rows of(Rows source, long limit, int threads) {
    return limit == Query.NO_LIMIT ? source : new FirstRows(source, limit, threads);
  }

  private FirstRows(Rows source, long limit, int threads) {
    super(source, threads);
    this.wanted = limit;
  }

  @Override
  protected @Nullable Batch next() {
    Batch batch = wanted == 0 ? null : pull();
    if (batch != null) {
      batch.resize((int) Math.min(batch.rows(), wanted));
      wanted -= batch.rows();
    }
    return batch;
  }
}
