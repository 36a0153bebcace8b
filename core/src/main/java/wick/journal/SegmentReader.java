package wick.journal;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/// Reads one segment, by positions in the journal. For one thread.
final class SegmentReader implements Closeable {
  private static final int SEARCH_BYTES = 1 << 20;

  private final long start;
  private final RandomAccessFile file;
  private final long end;
  private byte[] buffer = {};

  SegmentReader(Segments segments, long start) throws IOException {
    this.start = start;
    // Not a channel, which an interrupt would close.
    this.file = new RandomAccessFile(segments.path(start).toFile(), "r");
    this.end = start + file.length();
  }

  long start() {
    return start;
  }

  /// The bytes, until the next call.
  ByteBuffer read(long position, int length) throws IOException {
    buffer = buffer.length < length ? new byte[length + length / 8] : buffer;
    file.seek(position - start);
    file.readFully(buffer, 0, length);
    return ByteBuffer.wrap(buffer, 0, length).order(ByteOrder.LITTLE_ENDIAN);
  }

  /// Null where there is no intact frame.
  @Nullable ByteBuffer frameAt(long position) throws IOException {
    long room = end - position - Frames.HEADER_BYTES;
    int length = room < 0 ? -1 : Frames.recordBytes(read(position, Frames.HEADER_BYTES), position);
    ByteBuffer frame =
        length < 0 || length > room ? null : read(position, Frames.HEADER_BYTES + length);
    return frame != null && Frames.isIntact(frame) ? frame : null;
  }

  /// The position of the first intact frame with records after `position`, or -1.
  long nextFrame(long position) throws IOException {
    for (long from = position + 1; from + Frames.HEADER_BYTES < end; ) {
      ByteBuffer bytes = read(from, (int) Math.min(SEARCH_BYTES, end - from));
      int last = bytes.limit() - Frames.HEADER_BYTES;
      int at = 0;
      while (at < last && bytes.getLong(at + Frames.POSITION_AT) != from + at) {
        at++;
      }
      ByteBuffer frame = frameAt(from + at);
      if (frame != null && frame.limit() > Frames.HEADER_BYTES) {
        return from + at;
      }
      from += at + 1;
    }
    return -1;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
