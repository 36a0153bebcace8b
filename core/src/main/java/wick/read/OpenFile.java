package wick.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import wick.read.layout.Reading;

/// A file that one or more threads are reading. It opens on first use and closes after the last.
final class OpenFile {
  /// Opens the file's reader.
  @FunctionalInterface
  interface Opener {
    TableReader open() throws IOException;
  }

  private final Reading reading;
  private final boolean newestFirst;
  private final Opener opener;
  private final Map<Integer, CompletableFuture<WallClock.Position>> positions =
      new ConcurrentHashMap<>();
  private @Nullable TableReader reader;
  private int users;
  private volatile boolean ended;

  OpenFile(Reading reading, boolean newestFirst, Opener opener) {
    this.reading = reading;
    this.newestFirst = newestFirst;
    this.opener = opener;
  }

  /// Whether some thread has already left, which it does only at the end or on a failure.
  boolean hasEnded() {
    return ended;
  }

  /// The reader, or null if there is nothing more to read. Call [#leave] after using one.
  synchronized @Nullable TableReader join() throws IOException {
    if (ended) {
      return null;
    }
    if (reader == null) {
      try {
        reader = opener.open();
      } finally {
        ended = reader == null;
      }
    }
    users++;
    return reader;
  }

  synchronized void leave() throws IOException {
    ended = true;
    if (--users == 0) {
      TableReader open = requireNonNull(reader);
      reader = null;
      positions.clear();
      open.close();
    }
  }

  WallClock clock(int chunk) {
    return new WallClock(reading, newestFirst, positionAfter(chunk - 1), positionAfter(chunk));
  }

  /// Frees any thread that waits on a chunk that has failed.
  void abandon(int chunk) {
    positionAfter(chunk).complete(WallClock.Position.START);
  }

  private CompletableFuture<WallClock.Position> positionAfter(int chunk) {
    return chunk < 0 || reading.zone().isUtc()
        ? CompletableFuture.completedFuture(WallClock.Position.START)
        : positions.computeIfAbsent(chunk, _ -> new CompletableFuture<>());
  }
}
