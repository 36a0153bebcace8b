package wick.read.text;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import wick.data.Limits;

/// Chunks of a plain file, which any number of threads read at once.
///
/// Chunk `i` is the lines that start in the `i`-th stretch of `chunkBytes`.
public final class FileChunks implements ChunkReader {
  private static final int OVERREAD_BYTES = 1024;

  private final FileChannel file;
  private final long dataStart;
  private final long size;
  private final byte lineEnd;
  private final int chunkBytes;
  private final DoubleConsumer progress;
  private final AtomicInteger nextIndex = new AtomicInteger();

  public FileChunks(
      Path path, long dataStart, Dialect dialect, int chunkBytes, DoubleConsumer progress)
      throws IOException {
    this.file = FileChannel.open(path);
    this.dataStart = dataStart;
    this.size = file.size();
    this.lineEnd = dialect.lineEnd();
    this.chunkBytes = chunkBytes;
    this.progress = progress;
  }

  @Override
  public boolean next(Chunk chunk) throws IOException {
    chunk.index = nextIndex.getAndIncrement();
    long from = dataStart + (long) chunk.index * chunkBytes;
    if (from >= size) {
      return false;
    }
    // The byte before the stretch says whether a line starts on its first byte.
    long origin = chunk.index == 0 ? from : from - 1;
    int stretchEnd = (int) (Math.min(from + chunkBytes, size) - origin);
    progress.accept((double) stretchEnd / (size - dataStart));
    int filled = fill(chunk, origin, 0, stretchEnd + OVERREAD_BYTES);
    chunk.start = chunk.index == 0 ? 0 : 1 + chunk.find(lineEnd, 0, stretchEnd);
    if ((chunk.start == 0 && chunk.index > 0) || chunk.start == stretchEnd) {
      chunk.start = chunk.end = 0;
      return true;
    }
    while ((chunk.end = 1 + chunk.find(lineEnd, stretchEnd - 1, filled)) == 0) {
      if (origin + filled == size) {
        chunk.end = filled;
        chunk.endLine(lineEnd);
        break;
      }
      if (filled - stretchEnd > Limits.LINE_BYTES) {
        throw Chunk.lineTooLong();
      }
      filled = fill(chunk, origin, filled, 2 * filled);
    }
    return true;
  }

  private int fill(Chunk chunk, long origin, int filled, int wanted) throws IOException {
    int end = (int) Math.min(wanted, size - origin);
    chunk.reserve(end);
    ByteBuffer buffer = ByteBuffer.wrap(chunk.bytes, filled, end - filled);
    while (buffer.hasRemaining()) {
      if (file.read(buffer, origin + buffer.position()) < 0) {
        throw new EOFException("it shrank while it was being read");
      }
    }
    return end;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
