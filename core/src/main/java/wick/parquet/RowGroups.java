package wick.parquet;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.InOrder;
import wick.data.Rows;
import wick.data.Schema;

/// Gathers the pieces of a result, whatever their sizes, into row groups. One thread calls it.
final class RowGroups implements AutoCloseable {
  /// The byte count is checked after each run of this many rows.
  private static final int RUN_ROWS = 1 << 10;

  private final InOrder<Batch> pieces;
  private final Deque<Batch> spare = new ArrayDeque<>();
  private @Nullable Batch piece;
  private int taken;

  RowGroups(Rows rows, int threads) {
    pieces = InOrder.map(rows, threads, batch -> batch);
    piece = new Batch(Schema.of(), List.of(), 0);
  }

  /// The next group, which is not empty, or null after the last.
  @Nullable Batch next() {
    Batch group = null;
    long bytes = 0;
    for (Batch source = source(); source != null; source = source()) {
      if (group == null) {
        group = spare.isEmpty() ? source.emptyCopy() : spare.pop();
      }
      int end = Math.min(source.rows(), taken + RUN_ROWS - group.rows() % RUN_ROWS);
      group.append(source, taken, end);
      bytes += source.encodedBytes(taken, end);
      taken = end;
      if (group.rows() == Cuts.GROUP_ROWS || bytes >= Cuts.GROUP_BYTES) {
        break;
      }
    }
    return group;
  }

  /// The first piece that has rows left.
  private @Nullable Batch source() {
    while (piece != null && taken == piece.rows()) {
      piece = pieces.next();
      taken = 0;
    }
    return piece;
  }

  /// Takes back a group that has been written, to use its arrays again.
  void recycle(Batch group) {
    group.clear();
    spare.push(group);
  }

  @Override
  public void close() {
    pieces.close();
  }
}
