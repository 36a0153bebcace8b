package wick.live;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import wick.data.Parallel;
import wick.data.Text;
import wick.data.WickException;
import wick.store.Backlog;
import wick.store.Snapshot;
import wick.store.StoredFile;

/// Follows a table from one instant on, with no gap or repeat. For one thread.
///
/// What waits for a subscriber is bounded. Past that it is dropped, so that writers never wait.
public final class Subscription implements AutoCloseable {
  private static final long MOST_BYTES = 64 << 20;

  /// What a file in memory takes besides its bytes.
  private static final int FILE_BYTES = 1024;

  private final Tail tail;
  private final @Nullable Snapshot start;
  private final Semaphore writes = new Semaphore(0);
  private final List<StoredFile> added = new ArrayList<>();
  private final List<StoredFile> changed = new ArrayList<>();
  private @Nullable Snapshot table;
  private long bytes;
  private @Nullable WickException end;

  Subscription(Tail tail, @Nullable Snapshot start) {
    this.tail = tail;
    this.start = start;
  }

  /// The table at the instant of subscribing, or null if there was none.
  public @Nullable Snapshot start() {
    return start;
  }

  /// All that has come since the last call, or null if nothing comes within `patience`.
  ///
  /// @throws WickException with the reason, once the subscriber has been dropped
  public @Nullable News next(Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      while (true) {
        writes.drainPermits();
        tail.catchUp();
        News news = take();
        if (news != null
            || !writes.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
          return news;
        }
      }
    } catch (InterruptedException e) {
      throw Parallel.interrupted(e);
    }
  }

  private synchronized @Nullable News take() {
    Snapshot whole = table;
    if (whole == null) {
      if (end != null) {
        throw end;
      }
      return null;
    }
    News news = new News(whole, part(whole, added), part(whole, changed));
    clear();
    return news;
  }

  private static Snapshot part(Snapshot whole, List<StoredFile> files) {
    return Snapshot.of(whole.name(), whole.version(), whole.definition(), files, Backlog.NONE);
  }

  private void clear() {
    table = null;
    added.clear();
    changed.clear();
    bytes = 0;
  }

  synchronized void offer(Snapshot now, List<StoredFile> moreAdded, List<StoredFile> moreChanged) {
    if (bytes > MOST_BYTES) {
      clear();
      drop(
          new WickException(
              Text.format(
                  "the subscriber is too slow, and has fallen %d MB of ticks behind",
                  MOST_BYTES >> 20),
              "subscribe again from the last time received, and read faster or ask for bars"));
    } else if (end == null) {
      table = now;
      added.addAll(moreAdded);
      changed.addAll(moreChanged);
      bytes +=
          Draft.concat(moreAdded, moreChanged).stream()
              .mapToLong(file -> FILE_BYTES + (file.isInMemory() ? file.bytes() : 0))
              .sum();
      wake();
    }
  }

  /// What has been offered can still be taken.
  synchronized void drop(WickException reason) {
    end = end == null ? reason : end;
    close();
    wake();
  }

  void wake() {
    if (writes.availablePermits() == 0) {
      writes.release();
    }
  }

  @Override
  public void close() {
    tail.unsubscribe(this);
  }
}
