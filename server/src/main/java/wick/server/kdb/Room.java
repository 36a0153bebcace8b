package wick.server.kdb;

import java.util.concurrent.Semaphore;
import wick.data.Text;
import wick.data.WickException;
import wick.live.BusyException;

/// Memory that connections share.
final class Room {
  private final int most;
  private final Semaphore free;

  Room(long mostBytes) {
    this.most = Math.clamp(mostBytes, 1, Integer.MAX_VALUE);
    this.free = new Semaphore(most, /* fair= */ true);
  }

  Share share() {
    return new Share();
  }

  /// What one message or result has taken. For one thread.
  final class Share implements AutoCloseable {
    private int taken;

    /// Waits until there is room, or all of it for what is larger. A share does this once at most.
    void await(int bytes) {
      taken = Math.min(bytes, most);
      free.acquireUninterruptibly(taken);
    }

    /// Does not wait, since those who have the rest may be growing too.
    void grow(long bytes) {
      if (taken + bytes > most) {
        throw new WickException(
            Text.format("the result is over the %,d MiB that one reply may have", most >> 20),
            "ask for fewer dates, ids or columns at a time, or use HTTP, which streams");
      }
      if (!free.tryAcquire((int) bytes)) {
        throw new BusyException("too many large results are being sent", "try again", null);
      }
      taken += (int) bytes;
    }

    @Override
    public void close() {
      if (taken > 0) {
        free.release(taken);
        taken = 0;
      }
    }
  }
}
