package wick.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import wick.data.Parallel;

/// Named locks that hold among threads and processes, and end with their process.
///
/// Each is one byte of one file. Closing any channel to a file drops all of a process's locks on
/// it, so a process keeps a single channel, of the kind that an interrupt does not close.
final class Locks {
  private static final Duration POLL = Duration.ofMillis(10);
  private static final Map<Path, Shared> CHANNELS = new HashMap<>();

  private final Path file;

  private static final class Shared {
    final AsynchronousFileChannel channel;
    int users;

    Shared(Path file) throws IOException {
      channel =
          AsynchronousFileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }
  }

  /// `file` must be a real path, so that one file has one name.
  Locks(Path file) {
    this.file = file;
  }

  /// Waits for the lock. Closing the result frees it.
  Closeable take(String name) throws IOException {
    try {
      for (Closeable lock = tryTake(name); ; lock = tryTake(name)) {
        if (lock != null) {
          return lock;
        }
        Thread.sleep(POLL);
      }
    } catch (InterruptedException e) {
      throw Parallel.interrupted(e);
    }
  }

  /// Null if another holds the lock.
  @Nullable Closeable tryTake(String name) throws IOException {
    CRC32C place = new CRC32C();
    place.update(name.getBytes(UTF_8));
    long position = (place.getValue() << 30) | (name.hashCode() >>> 2);
    synchronized (CHANNELS) {
      Shared shared = CHANNELS.get(file);
      if (shared == null) {
        shared = new Shared(file);
        CHANNELS.put(file, shared);
      }
      shared.users++;
      FileLock lock = null;
      try {
        lock = shared.channel.tryLock(position, 1, false);
      } catch (OverlappingFileLockException _) {
        // Another thread of this process has it.
      } finally {
        if (lock == null) {
          leave(null);
        }
      }
      FileLock held = lock;
      return held == null ? null : () -> leave(held);
    }
  }

  private void leave(@Nullable FileLock lock) throws IOException {
    synchronized (CHANNELS) {
      if (lock != null) {
        lock.release();
      }
      Shared shared = requireNonNull(CHANNELS.get(file));
      if (--shared.users == 0) {
        CHANNELS.remove(file);
        shared.channel.close();
      }
    }
  }
}
