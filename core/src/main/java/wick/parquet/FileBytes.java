package wick.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;

/// The bytes of a file, on disk or in memory.
@FunctionalInterface
public interface FileBytes {
  /// Reads some from `offset` on, and says how many, or -1 past the end.
  int read(ByteBuffer into, long offset) throws IOException;

  static FileBytes of(byte[] bytes) {
    return (into, offset) -> {
      int count = (int) Math.min(into.remaining(), bytes.length - offset);
      into.put(bytes, (int) offset, count);
      return count;
    };
  }
}
