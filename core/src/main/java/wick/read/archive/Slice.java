package wick.read.archive;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;

/// A range of bytes in a file.
record Slice(Path file, long offset, long length) {

  /// Reads the range, and tells `progress` the share of it that each read covered.
  InputStream open(DoubleConsumer progress) throws IOException {
    FileChannel channel = FileChannel.open(file);
    return new BulkStream() {
      private long done;

      @Override
      public int read(byte[] into, int at, int most) throws IOException {
        if (done == length) {
          return most == 0 ? 0 : -1;
        }
        int wanted = (int) Math.min(most, length - done);
        int count = channel.read(ByteBuffer.wrap(into, at, wanted), offset + done);
        if (count < 0) {
          throw new EOFException();
        }
        done += count;
        progress.accept((double) count / length);
        return count;
      }

      @Override
      public void close() throws IOException {
        channel.close();
      }
    };
  }

  MemorySegment map(Arena arena) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return channel.map(FileChannel.MapMode.READ_ONLY, offset, length, arena);
    }
  }
}
