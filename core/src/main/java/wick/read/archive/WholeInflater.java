package wick.read.archive;

import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.deflate.DeflateNativeDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.DoubleConsumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/// Inflates with libdeflate, which is about twice as fast as the JDK but cannot stream.
///
/// Each method gives null where it does not pay or is in any doubt. The caller then streams, and so
/// the streaming reader alone decides what is corrupt. Thread-safe.
public final class WholeInflater implements AutoCloseable {
  /// Loading the library takes about as long as it saves on this much compressed input.
  private static final long WORTHWHILE_JOB_BYTES = 8 << 20;

  private static final int GZIP_TRAILER_BYTES = 8;
  private static final ValueLayout.OfLong WORD =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  private record Buffer(Arena arena, MemorySegment memory) {}

  private final boolean worthwhile;
  private final Deque<Buffer> spare = new ArrayDeque<>();
  private long bytesLeft;

  /// For a job that reads `jobBytes` from disk, and may hold `memoryBytes` outside the heap.
  public WholeInflater(long jobBytes, long memoryBytes) {
    worthwhile = jobBytes >= WORTHWHILE_JOB_BYTES;
    bytesLeft = memoryBytes;
  }

  /// The content of a zip member, which the caller checks against its CRC.
  @Nullable InputStream zip(ZipMember member, DoubleConsumer progress) throws IOException {
    if (!isUsable() || member.method() != ZipMember.DEFLATE) {
      return null;
    }
    try (Arena arena = Arena.ofConfined()) {
      Buffer buffer = inflate(member.data().map(arena), member.size());
      return buffer == null ? null : stream(buffer, member.size(), progress);
    }
  }

  /// The checked content of a gzip that has one member, of at most `maxBytes`.
  @Nullable InputStream gzip(Slice data, long maxBytes, DoubleConsumer progress)
      throws IOException {
    if (!isUsable() || data.length() < 20) {
      return null;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment file = data.map(arena);
      long end = file.byteSize() - GZIP_TRAILER_BYTES;
      long trailer = file.get(WORD, end);
      long size = trailer >>> 32;
      long start = gzipHeaderBytes(file, end);
      boolean plausible = start < end && size >= end - start && size <= maxBytes;
      Buffer buffer = plausible ? inflate(file.asSlice(start, end - start), size) : null;
      if (buffer == null) {
        return null;
      }
      // The library stops silently after the first member. If that matches the last trailer, it
      // is the only member, or else an equal trailer stands earlier in the file.
      CRC32 crc = new CRC32();
      crc.update(buffer.memory().asSlice(0, size).asByteBuffer());
      if ((int) crc.getValue() != (int) trailer || occursBefore(file, trailer, (int) end)) {
        giveBack(buffer);
        return null;
      }
      return stream(buffer, size, progress);
    }
  }

  private boolean isUsable() {
    return worthwhile && DeflateNativeDecompressor.isEnabled();
  }

  /// RFC 1952. A header with more than a file name is left to the streaming reader.
  private static long gzipHeaderBytes(MemorySegment file, long end) {
    int flags = file.get(ValueLayout.JAVA_BYTE, 3);
    if (file.get(ValueLayout.JAVA_BYTE, 2) != ZipMember.DEFLATE || (flags & ~8) != 0) {
      return end;
    }
    long at = 10;
    boolean inName = flags != 0;
    while (inName && at < end) {
      inName = file.get(ValueLayout.JAVA_BYTE, at++) != 0;
    }
    return at;
  }

  private static boolean occursBefore(MemorySegment file, long word, int end) {
    for (int at = 0; at < end; at++) {
      if (file.get(WORD, at) == word) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Buffer inflate(MemorySegment deflated, long size) {
    Buffer buffer = size > 0 && size <= Integer.MAX_VALUE / 2 ? take(size) : null;
    if (buffer == null) {
      return null;
    }
    try {
      MemorySegment room = buffer.memory().asSlice(0, size);
      if (new DeflateNativeDecompressor().decompress(deflated, room) == size) {
        return buffer;
      }
    } catch (MalformedInputException | IllegalArgumentException e) {
      // The streaming reader will say what is wrong.
    }
    giveBack(buffer);
    return null;
  }

  @SuppressWarnings("MustBeClosedChecker") // The arena is closed with the buffer that holds it.
  private @Nullable Buffer take(long size) {
    // A vendor's files are alike in size, so some slack lets the next one reuse this buffer.
    long capacity;
    synchronized (this) {
      for (Buffer buffer = spare.poll(); buffer != null; buffer = spare.poll()) {
        if (buffer.memory().byteSize() >= size) {
          return buffer;
        }
        bytesLeft += buffer.memory().byteSize();
        buffer.arena().close();
      }
      if (size > bytesLeft) {
        return null;
      }
      capacity = Math.min(size + size / 6, bytesLeft);
      bytesLeft -= capacity;
    }
    Arena arena = Arena.ofShared();
    return new Buffer(arena, arena.allocate(capacity));
  }

  private synchronized void giveBack(Buffer buffer) {
    spare.push(buffer);
  }

  private InputStream stream(Buffer buffer, long size, DoubleConsumer progress) {
    return new BulkStream() {
      private long done;
      private boolean closed;

      @Override
      public int read(byte[] into, int offset, int length) {
        int count = (int) Math.min(length, size - done);
        MemorySegment.copy(buffer.memory(), ValueLayout.JAVA_BYTE, done, into, offset, count);
        done += count;
        progress.accept((double) count / size);
        return count == 0 && length > 0 ? -1 : count;
      }

      @Override
      public void close() {
        if (!closed) {
          closed = true;
          giveBack(buffer);
        }
      }
    };
  }

  @Override
  public synchronized void close() {
    spare.forEach(buffer -> buffer.arena().close());
    spare.clear();
  }
}
