package wick.read;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import wick.read.text.Chunk;
import wick.read.text.Tokenizer;

/// Hands out an open file's chunks, each to whichever thread asks next.
interface TableReader extends Closeable {
  /// What one thread reuses from chunk to chunk.
  final class Workspace {
    final Chunk chunk = new Chunk();
    final Tokenizer tokenizer = new Tokenizer();

    /// The place in its file of the chunk last asked for, even if reading that failed.
    int index;
  }

  /// The next chunk, good until `workspace` is used again, or null after the last.
  @Nullable Table next(Workspace workspace) throws IOException;
}
