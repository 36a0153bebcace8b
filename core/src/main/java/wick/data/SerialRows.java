package wick.data;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A step that must see another result's batches one after another, such as filling or limiting.
///
/// The batches before it are still computed ahead, in parallel.
public abstract class SerialRows implements Rows {
  private final Rows source;
  private final InOrder<Batch> batches;

  protected SerialRows(Rows source, int threads) {
    this.source = source;
    this.batches = InOrder.map(source, threads, batch -> batch);
  }

  /// The next batch of this result, or null after the last.
  protected abstract @Nullable Batch next();

  /// The source's next batch, or null after the last.
  protected final @Nullable Batch pull() {
    return batches.next();
  }

  @Override
  public final Schema schema() {
    return source.schema();
  }

  @Override
  public final TimeUnit timeUnit() {
    return source.timeUnit();
  }

  @Override
  public final @Nullable Supplier<Batch> nextPiece() {
    Batch batch = next();
    return batch == null ? null : () -> batch;
  }

  @Override
  public final void close() {
    try (source) {
      batches.close();
    }
  }
}
