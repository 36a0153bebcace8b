package wick.read.text;

import java.io.Closeable;
import java.io.IOException;

/// Hands out a file's chunks, each to whichever thread asks next.
public interface ChunkReader extends Closeable {
  /// Fills `chunk`, which may then be empty, or returns false after the last.
  boolean next(Chunk chunk) throws IOException;
}
