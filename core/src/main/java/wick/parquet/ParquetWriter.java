package wick.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Field;
import wick.data.InOrder;
import wick.data.Rows;

/// Writes a result as plain Parquet. Row groups are encoded in parallel and written in order.
public final class ParquetWriter {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  /// What a row group may need while it is encoded, with room to spare for the rest of the process.
  private static final long HEAP_BYTES_A_THREAD = 8 * RowGroups.MOST_BYTES;

  private record Encoded(Batch rows, List<Chunk> chunks) {}

  private ParquetWriter() {}

  /// Tells `progress` the size of each row group written, and returns their sum. Closes neither
  /// `rows` nor `out`.
  public static long write(Rows rows, OutputStream out, int threads, LongConsumer progress)
      throws IOException {
    TimeUnit unit = rows.timeUnit();
    Footer footer = new Footer(rows.schema(), unit, MAGIC.length);
    int encoders = Math.clamp(Runtime.getRuntime().maxMemory() / HEAP_BYTES_A_THREAD, 1, threads);
    try (RowGroups groups = new RowGroups(rows, threads);
        InOrder<Encoded> encoded = new InOrder<>(encoders, () -> task(groups.next(), unit))) {
      Encoded group = encoded.next();
      out.write(MAGIC);
      for (; group != null; group = encoded.next()) {
        for (Chunk chunk : group.chunks()) {
          chunk.writeTo(out);
        }
        footer.add(group.chunks(), group.rows().rows());
        progress.accept(group.rows().rows());
        groups.recycle(group.rows());
      }
    }
    footer.writeTo(out);
    out.write(MAGIC);
    return footer.rows();
  }

  private static @Nullable Supplier<Encoded> task(@Nullable Batch group, TimeUnit unit) {
    return group == null ? null : () -> encode(group, unit);
  }

  private static Encoded encode(Batch group, TimeUnit unit) {
    List<Chunk> chunks = new ArrayList<>();
    long[] scratch = new long[group.rows()];
    try (ChunkEncoder encoder = new ChunkEncoder()) {
      for (Field field : group.schema().fields()) {
        Values values = Values.of(field.type(), group.column(field.name()), unit, scratch);
        chunks.add(encoder.encode(values));
      }
    }
    return new Encoded(group, chunks);
  }
}
