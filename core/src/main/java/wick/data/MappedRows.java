package wick.data;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Another result with a function applied to each batch, on the thread that computes it.
public record MappedRows(Rows source, Schema schema, TimeUnit timeUnit, UnaryOperator<Batch> change)
    implements Rows {

  /// The result with only these columns, in this order.
  public static Rows project(Rows source, Schema wanted) {
    return new MappedRows(source, wanted, source.timeUnit(), batch -> batch.project(wanted));
  }

  @Override
  public @Nullable Supplier<Batch> nextPiece() {
    Supplier<Batch> piece = source.nextPiece();
    return piece == null ? null : () -> change.apply(piece.get());
  }

  @Override
  public void close() {
    source.close();
  }
}
