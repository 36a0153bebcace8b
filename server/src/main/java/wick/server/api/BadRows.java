package wick.server.api;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Rows;
import wick.data.WickException;

/// The rows that a load has left out, kept for its reply.
final class BadRows {
  private static final long MOST_BYTES = 16 << 20;

  private final List<Map<String, @Nullable Object>> rows = new ArrayList<>();
  private long bytes;

  /// This comes before the commit, so a load whose rejects could not be returned stores nothing.
  void keep(Rows rejects) {
    List<String> names = rejects.schema().names();
    for (Supplier<Batch> piece = rejects.nextPiece(); piece != null; piece = rejects.nextPiece()) {
      Batch batch = piece.get();
      bytes += batch.encodedBytes(0, batch.rows());
      if (bytes > MOST_BYTES) {
        throw new WickException(
            "the bad rows take more than the " + (MOST_BYTES >> 20) + " MiB that a reply can hold",
            "see with wick inspect whether the files are read rightly, or send fewer at a time");
      }
      for (int row = 0; row < batch.rows(); row++) {
        Iterator<@Nullable Object> cells = batch.row(row).iterator();
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        names.forEach(name -> named.put(name, cells.next()));
        rows.add(named);
      }
    }
  }

  List<Map<String, @Nullable Object>> rows() {
    return rows;
  }
}
