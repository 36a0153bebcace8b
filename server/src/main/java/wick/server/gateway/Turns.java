package wick.server.gateway;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import wick.data.Interval;
import wick.data.Parallel;
import wick.data.Resources;
import wick.data.Times;
import wick.data.WickException;
import wick.live.BusyException;

/// Lets so many queries run at once, and shares memory and cores among them.
public final class Turns {
  /// Less than this would send ordinary queries to disk.
  private static final long LEAST_BYTES_A_QUERY = 64 << 20;

  private static final Duration USUAL_WAIT = Duration.ofSeconds(5);

  /// Asking whether the caller has left is a system call.
  private static final long LOOK_EVERY_NANOS = 20 * Times.MILLI;

  private final int most;
  private final Resources shared;
  private final Duration wait;
  private final Semaphore free;

  /// A query waits so long for one of `most` turns, which have `shared` between them.
  public Turns(int most, Resources shared, Duration wait) {
    this.most = most;
    this.shared = shared;
    this.wait = wait;
    this.free = new Semaphore(most, /* fair= */ true);
  }

  /// Queries get a quarter of the heap, which leaves room for writes.
  public static Turns ofMachine() {
    Resources machine = Resources.ofMachine();
    long memory = Runtime.getRuntime().maxMemory() / 4;
    return new Turns(
        Math.clamp(memory / LEAST_BYTES_A_QUERY, 2, 2 * machine.threads() + 8),
        new Resources(machine.threads(), machine.chunkBytes(), memory),
        USUAL_WAIT);
  }

  /// @throws BusyException if no turn comes free in time
  Turn take(Duration limit, BooleanSupplier hasLeft) {
    try {
      if (!free.tryAcquire(wait.toNanos(), TimeUnit.NANOSECONDS)) {
        throw new BusyException(
            "the server is running its limit of " + most + " queries at once", "try again", null);
      }
    } catch (InterruptedException e) {
      throw Parallel.interrupted(e);
    }
    return new Turn(limit, hasLeft);
  }

  /// One query's share. Its checkpoint throws once the time is up or the caller has left.
  final class Turn implements AutoCloseable {
    private final long start = System.nanoTime();
    private final Duration limit;
    private final BooleanSupplier hasLeft;
    private final Resources resources;
    private final AtomicBoolean over = new AtomicBoolean();
    private volatile long lookedAt = start;

    private Turn(Duration limit, BooleanSupplier hasLeft) {
      this.limit = limit;
      this.hasLeft = hasLeft;
      int threads = Math.max(1, shared.threads() / (most - free.availablePermits()));
      this.resources =
          new Resources(threads, shared.chunkBytes(), shared.memoryBytes() / most, this::check);
    }

    Duration limit() {
      return limit;
    }

    Resources resources() {
      return resources;
    }

    private void check() {
      long now = System.nanoTime();
      if (now - start > limit().toNanos()) {
        throw new WickException(
            "the query ran past its time limit of " + Interval.ofNanos(limit.toNanos()),
            "ask for a shorter span or fewer symbols");
      }
      if (now - lookedAt > LOOK_EVERY_NANOS) {
        if (hasLeft.getAsBoolean()) {
          throw new WickException("the query's caller has left", "ask again");
        }
        lookedAt = now;
      }
    }

    @Override
    public void close() {
      if (!over.getAndSet(true)) {
        free.release();
      }
    }
  }
}
