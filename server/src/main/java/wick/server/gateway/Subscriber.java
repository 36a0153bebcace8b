package wick.server.gateway;

import wick.data.Batch;

/// Takes what a followed query gives, on the thread that follows it. Throwing ends the following.
public interface Subscriber {
  /// New ticks, or bars that are new or have changed. The batch may be empty.
  void rows(Batch rows);

  /// The new values of ticks that were stored before.
  void changed(Batch rows);

  /// All that was there at the start has been given.
  void ready();

  /// There is nothing more for now. This comes at least a few times a second.
  void pause();

  /// Whether it is to have all that has been written by now before the next pause, whatever the
  /// pace. This is asked once after each pause.
  default boolean isInAHurry() {
    return false;
  }

  /// Throws if it may no longer have rows. This comes before any are given, and between pauses.
  void check();
}
