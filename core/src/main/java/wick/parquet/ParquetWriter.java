package wick.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.InOrder;
import wick.data.Rows;

/// Writes a result as plain Parquet. Row groups are encoded in parallel and written in order.
public final class ParquetWriter {
  /// What a row group may need while it is encoded, with room to spare for the rest of the process.
  private static final long HEAP_BYTES_A_THREAD = 8 * Cuts.GROUP_BYTES;

  private final Rows rows;

  /// Encoders are used again, as their buffers are large.
  private final Queue<ChunkEncoder> idle = new ConcurrentLinkedQueue<>();

  private record Encoded(Batch rows, List<Chunk> chunks) {}

  private ParquetWriter(Rows rows) {
    this.rows = rows;
  }

  /// Tells `progress` the size of each row group written, and returns their sum. Closes neither
  /// `rows` nor `out`.
  public static long write(Rows rows, OutputStream out, int threads, LongConsumer progress)
      throws IOException {
    return new ParquetWriter(rows).write(out, threads, progress);
  }

  private long write(OutputStream out, int threads, LongConsumer progress) throws IOException {
    FileBuilder file = new FileBuilder(rows.schema(), rows.timeUnit(), out);
    int encoders = Math.clamp(Runtime.getRuntime().maxMemory() / HEAP_BYTES_A_THREAD, 1, threads);
    try (RowGroups groups = new RowGroups(rows, threads);
        InOrder<Encoded> encoded = new InOrder<>(encoders, () -> task(groups.next()))) {
      for (Encoded group = encoded.next(); group != null; group = encoded.next()) {
        file.add(group.chunks(), group.rows().rows());
        progress.accept(group.rows().rows());
        groups.recycle(group.rows());
      }
    } finally {
      idle.forEach(ChunkEncoder::close);
    }
    return file.finish();
  }

  private @Nullable Supplier<Encoded> task(@Nullable Batch group) {
    TimeUnit unit = rows.timeUnit();
    return group == null ? null : () -> encode(group, unit);
  }

  private Encoded encode(Batch group, TimeUnit unit) {
    ChunkEncoder used = idle.poll();
    ChunkEncoder encoder = used == null ? new ChunkEncoder() : used;
    try {
      return new Encoded(
          group, encoder.encode(group, Cuts.pages(group, 0, group.rows(), Grain.COARSE), unit));
    } finally {
      idle.add(encoder);
    }
  }
}
