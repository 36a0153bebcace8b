package wick.cli.publish;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Parallel;
import wick.data.SymbolColumn;

/// Passes rows from the thread that reads them to the one that sends them.
///
/// The sender takes all that has gathered. So a lone row goes at once, and requests grow only while
/// the reader is ahead.
final class Outbox {
  /// Printed, this much is well within the server's limit on a request.
  private static final long FULL_BYTES = 4 << 20;

  private @Nullable Batch gathered;
  private long bytes;
  private boolean closed;
  private @Nullable Throwable failure;

  /// Copies the rows in, once there is room.
  ///
  /// @throws CancellationException if the sender has given up
  synchronized void add(Batch rows) {
    while (bytes >= FULL_BYTES && !closed) {
      await();
    }
    if (closed) {
      throw new CancellationException();
    }
    gathered = gathered == null ? rows.emptyCopy() : gathered;
    gathered.append(rows, 0, rows.rows());
    bytes += rows.encodedBytes(0, rows.rows()) + symbolBytes(rows);
    notifyAll();
  }

  /// A batch holds a code for each symbol, but a request spells it out.
  private static long symbolBytes(Batch rows) {
    long total = 0;
    for (int index = 0; index < rows.schema().size(); index++) {
      if (rows.column(index) instanceof SymbolColumn symbols) {
        for (int row = 0; row < rows.rows(); row++) {
          total += symbols.dictionary().utf8(symbols.codes()[row]).length;
        }
      }
    }
    return total;
  }

  /// Waits for rows. After the last it returns null, or throws what ended the reading.
  synchronized @Nullable Batch take() {
    while (gathered == null && !closed) {
      await();
    }
    Batch rows = gathered;
    if (rows == null && failure != null) {
      throw Parallel.unchecked(failure);
    }
    gathered = null;
    bytes = 0;
    notifyAll();
    return rows;
  }

  synchronized void close(@Nullable Throwable cause) {
    closed = true;
    failure = cause;
    notifyAll();
  }

  @SuppressWarnings("WaitNotInLoop") // Its callers loop.
  private void await() {
    try {
      wait();
    } catch (InterruptedException e) {
      throw Parallel.interrupted(e);
    }
  }
}
