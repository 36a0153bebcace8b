package wick.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongConsumer;
import wick.data.Batch;
import wick.data.InOrder;
import wick.data.Rows;

/// Writes Arrow's IPC stream or file, with a record batch for each piece of the result.
///
/// ```text
/// stream   schema, record batch..., end
/// file     "ARROW1\0\0", stream, footer, the footer's length, "ARROW1"
/// message  -1, length, metadata, body
/// ```
final class ArrowWriter {
  private static final byte[] MAGIC = "ARROW1".getBytes(US_ASCII);
  private static final int CONTINUATION = -1;

  private final Rows rows;
  private final OutputStream out;
  private final boolean asFile;
  private final List<ArrowMetadata.Place> places = new ArrayList<>();

  /// Bodies are used again, as their buffers are large.
  private final Queue<ArrowBody> idle = new ConcurrentLinkedQueue<>();

  private long position;

  ArrowWriter(Rows rows, OutputStream out, boolean asFile) {
    this.rows = rows;
    this.out = out;
    this.asFile = asFile;
  }

  long write(int threads, LongConsumer progress) throws IOException {
    long total = 0;
    try (InOrder<ArrowBody> bodies = InOrder.map(rows, threads, this::encode)) {
      // The schema waits for the first piece, so that a result which fails at once writes nothing.
      ArrowBody body = bodies.next();
      if (asFile) {
        put(Arrays.copyOf(MAGIC, Long.BYTES));
      }
      putMessage(ArrowMetadata.schema(rows.schema(), rows.timeUnit()));
      for (; body != null; body = bodies.next()) {
        if (body.rows() > 0) {
          putBatch(body);
        }
        total += body.rows();
        progress.accept(body.rows());
        idle.add(body);
      }
    }
    putMessage(new byte[0]);
    if (asFile) {
      byte[] footer = ArrowMetadata.footer(rows.schema(), rows.timeUnit(), places);
      put(footer);
      put(littleEndian(Integer.BYTES).putInt(footer.length).array());
      put(MAGIC);
    }
    return total;
  }

  private ArrowBody encode(Batch batch) {
    ArrowBody used = idle.poll();
    ArrowBody body = used == null ? new ArrowBody(rows.timeUnit()) : used;
    body.encode(batch);
    return body;
  }

  private void putBatch(ArrowBody body) throws IOException {
    long start = position;
    putMessage(ArrowMetadata.recordBatch(body));
    if (asFile) {
      places.add(new ArrowMetadata.Place(start, (int) (position - start), body.size()));
    }
    body.writeTo(out);
    position += body.size();
  }

  private void putMessage(byte[] metadata) throws IOException {
    int padded = ArrowBody.padded(metadata.length);
    put(
        littleEndian(Long.BYTES + padded)
            .putInt(CONTINUATION)
            .putInt(padded)
            .put(metadata)
            .array());
  }

  private static ByteBuffer littleEndian(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private void put(byte[] bytes) throws IOException {
    out.write(bytes);
    position += bytes.length;
  }
}
