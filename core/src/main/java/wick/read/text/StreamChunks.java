package wick.read.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import wick.data.Limits;

/// Chunks of a stream. One thread reads at a time, while the others parse.
public final class StreamChunks implements ChunkReader {
  private final InputStream in;
  private final Dialect dialect;
  private final int chunkBytes;
  private final @Nullable Tokenizer quoteFinder;
  private boolean prompt;
  private byte[] carried = {};
  private int nextIndex;
  private boolean ended;

  /// With `multiline`, a line end within quotes never ends a chunk. That takes a second look at
  /// every byte, so it is for files known to need it.
  public StreamChunks(InputStream in, Dialect dialect, int chunkBytes, boolean multiline) {
    this.in = in;
    this.chunkBytes = chunkBytes;
    this.quoteFinder = multiline ? new Tokenizer() : null;
    this.dialect = dialect;
  }

  /// Chunks that end where the stream pauses, so that no whole row waits for later ones.
  public static StreamChunks asTheyCome(InputStream in, Dialect dialect, int chunkBytes) {
    StreamChunks chunks = new StreamChunks(in, dialect, chunkBytes, true);
    chunks.prompt = true;
    return chunks;
  }

  @Override
  public synchronized boolean next(Chunk chunk) throws IOException {
    if (ended) {
      return false;
    }
    chunk.index = nextIndex++;
    chunk.start = 0;
    int filled = carried.length;
    chunk.reserve(filled);
    System.arraycopy(carried, 0, chunk.bytes, 0, filled);
    ended = true; // Stays so if reading fails.
    for (int wanted = chunkBytes; ; wanted = Math.max(wanted, filled)) {
      chunk.reserve(filled + wanted);
      int count =
          prompt
              ? in.read(chunk.bytes, filled, wanted)
              : in.readNBytes(chunk.bytes, filled, wanted);
      filled += Math.max(count, 0);
      chunk.end = filled;
      if (count < (prompt ? 0 : wanted)) {
        chunk.endLine(dialect.lineEnd());
        return true;
      }
      cutAfterLastRow(chunk);
      if (chunk.end > 0) {
        carried = Arrays.copyOfRange(chunk.bytes, chunk.end, filled);
        ended = false;
        return true;
      }
      if (filled > Limits.LINE_BYTES) {
        throw Chunk.lineTooLong();
      }
    }
  }

  private void cutAfterLastRow(Chunk chunk) {
    while (chunk.end > 0 && chunk.bytes[chunk.end - 1] != dialect.lineEnd()) {
      chunk.end--;
    }
    if (quoteFinder != null && chunk.mayHoldQuotes()) {
      chunk.end = quoteFinder.endOfWholeRows(chunk, dialect);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    ended = true;
    in.close();
  }
}
