package wick.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.FileUtils;

/// Temporary files, readable by their owner alone and gone when the work ends. Thread-safe.
public final class Scratch implements AutoCloseable {
  /// Covers Ctrl-C. The JDK's own list for that could never be shortened, and a server runs long.
  private static final class Undeleted {
    static final Set<Path> FILES = ConcurrentHashMap.newKeySet();

    static {
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(() -> FILES.forEach(file -> FileUtils.deleteQuietly(file.toFile()))));
    }
  }

  private final Queue<Path> files = new ConcurrentLinkedQueue<>();

  public Path newFile() throws IOException {
    Path file = Files.createTempFile("wick-", ".tmp");
    Undeleted.FILES.add(file);
    files.add(file);
    return file;
  }

  /// Explains a failure to use a temporary file.
  public static WickException failure(IOException cause) {
    return new DiskException(
        WickException.io(
            "cannot use a temporary file in " + System.getProperty("java.io.tmpdir"),
            cause,
            "free some space there, or set TMPDIR to a folder that has room"));
  }

  @Override
  public void close() {
    try {
      for (Path file = files.poll(); file != null; file = files.poll()) {
        Files.deleteIfExists(file);
        Undeleted.FILES.remove(file);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
