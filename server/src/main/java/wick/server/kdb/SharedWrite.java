package wick.server.kdb;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import wick.data.DiskException;
import wick.data.WickException;
import wick.live.BusyException;

/// Stores several messages with one write, so that a bad one does not take the others with it.
///
/// @param write stores all of them or none, unless the disk fails
record SharedWrite<T>(Consumer<List<T>> write, BiConsumer<T, Throwable> reject) {
  /// A bad message is found by halving.
  void storeOrReject(List<T> messages) {
    try {
      write.accept(messages);
    } catch (RuntimeException | OutOfMemoryError e) {
      if (messages.size() > 1 && isFaultOfRows(e)) {
        storeOrReject(messages.subList(0, messages.size() / 2));
        storeOrReject(messages.subList(messages.size() / 2, messages.size()));
      } else {
        messages.forEach(message -> reject.accept(message, e));
      }
    }
  }

  /// After a failure of the disk the rows may be stored yet, so writing them again would double
  /// them.
  private static boolean isFaultOfRows(Throwable failure) {
    return failure instanceof WickException
        && !(failure instanceof BusyException || failure instanceof DiskException);
  }
}
