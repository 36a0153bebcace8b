package wick.server.http;

import java.util.concurrent.atomic.AtomicLong;

/// The bytes of request bodies that may be in memory at once.
final class Budget {
  private final long most;
  private final AtomicLong used = new AtomicLong();

  Budget(long most) {
    this.most = most;
  }

  /// Adds to the bytes that one request `has`. Alone it is never refused, since a retry could not
  /// do better.
  void take(long bytes, long has) {
    long total = used.addAndGet(bytes);
    if (total > most && total > has + bytes) {
      used.addAndGet(-bytes);
      throw new Refusal(Code.UNAVAILABLE, "too many large requests are under way; try again");
    }
  }

  void release(long bytes) {
    used.addAndGet(-bytes);
  }
}
