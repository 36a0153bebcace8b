package wick.read;

import java.util.function.Consumer;
import wick.data.Parallel;

/// Lets the threads that share a file hand its chunks to one sink, in order.
final class Turns {
  private final Sink sink;
  private int next;
  private boolean abandoned;

  Turns(Sink sink) {
    this.sink = sink;
  }

  /// Waits until every earlier chunk has had its turn.
  synchronized void take(int chunk, Consumer<Sink> delivery) {
    try {
      while (chunk != next && !abandoned) {
        wait();
      }
    } catch (InterruptedException e) {
      throw Parallel.interrupted(e);
    }
    if (!abandoned) {
      delivery.accept(sink);
      next++;
      notifyAll();
    }
  }

  /// Frees any thread that waits on a chunk that has failed.
  synchronized void abandon() {
    abandoned = true;
    notifyAll();
  }
}
