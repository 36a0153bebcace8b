package wick.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/// Temporary files, readable by their owner alone and gone when the work ends. Thread-safe.
public final class Scratch implements AutoCloseable {
  private final Queue<Path> files = new ConcurrentLinkedQueue<>();

  public Path newFile() throws IOException {
    Path file = Files.createTempFile("wick-", ".tmp");
    file.toFile().deleteOnExit(); // Covers Ctrl-C.
    files.add(file);
    return file;
  }

  /// Explains a failure to use a temporary file.
  public static WickException failure(IOException cause) {
    return WickException.io(
        "cannot use a temporary file in " + System.getProperty("java.io.tmpdir"),
        cause,
        "free some space there, or set TMPDIR to a folder that has room");
  }

  @Override
  public void close() {
    try {
      for (Path file = files.poll(); file != null; file = files.poll()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
