package wick.data;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A result, handed out in order as pieces that any thread may compute.
///
/// Splitting "which piece is next" from "compute it" lets a writer merge and format each piece on
/// one core while other cores do the following ones. See [InOrder].
public interface Rows extends AutoCloseable {
  Schema schema();

  /// A unit, milliseconds or finer, in which every time of the result is whole.
  TimeUnit timeUnit();

  /// The next piece, or null after the last. One thread calls this. The piece gives a batch that
  /// the caller owns, which may be empty, and usually has some tens of thousands of rows.
  @Nullable Supplier<Batch> nextPiece();

  @Override
  void close();

  /// A result that is already in memory.
  static Rows of(Schema schema, TimeUnit timeUnit, List<Batch> batches) {
    return ofPieces(
        schema, timeUnit, batches.stream().<Supplier<Batch>>map(batch -> () -> batch).toList());
  }

  /// A result whose pieces are all known, and need nothing closed.
  static Rows ofPieces(Schema schema, TimeUnit timeUnit, List<Supplier<Batch>> pieces) {
    Iterator<Supplier<Batch>> remaining = pieces.iterator();
    return new Rows() {
      @Override
      public Schema schema() {
        return schema;
      }

      @Override
      public TimeUnit timeUnit() {
        return timeUnit;
      }

      @Override
      public @Nullable Supplier<Batch> nextPiece() {
        return remaining.hasNext() ? remaining.next() : null;
      }

      @Override
      public void close() {}
    };
  }
}
