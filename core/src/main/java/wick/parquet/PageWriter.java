package wick.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import wick.data.Batch;
import wick.data.Field;
import wick.data.Type;

/// Writes rows as a plain Parquet file, and says where its pages stand.
///
/// For one thread, file after file: it keeps its buffers.
public final class PageWriter implements AutoCloseable {
  private final ChunkEncoder encoder = new ChunkEncoder();

  public PageWriter() {}

  /// Writes rows `[from, to)`, which may be none, as one whole file. Each time must be a whole
  /// number of `unit`. -0.0 becomes 0.0. Flushes `out`, but does not close it.
  public PageIndex write(Batch rows, int from, int to, TimeUnit unit, Grain grain, OutputStream out)
      throws IOException {
    Objects.checkFromToIndex(from, to, rows.rows());
    for (Field field : rows.schema().fields()) {
      if (field.type() == Type.DECIMAL) {
        throw new IllegalArgumentException(field.name() + " would not read back as DECIMAL");
      }
    }
    FileBuilder file = new FileBuilder(rows.schema(), unit, out);
    IndexBuilder index = new IndexBuilder();
    for (int start = from; start < to; ) {
      int end = Cuts.endOfGroup(rows, start, to, grain);
      int[] cuts = Cuts.pages(rows, start, end, grain);
      List<Chunk> chunks = encoder.encode(rows, cuts, unit);
      file.add(chunks, end - start);
      index.add(chunks, cuts);
      start = end;
    }
    file.finish();
    return index.build(rows.schema(), unit);
  }

  @Override
  public void close() {
    encoder.close();
  }
}
