package wick.server.http;

import java.io.IOException;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/// Finds out whether a waiting client has gone. Jetty would only notice at the next write.
final class Presence {
  private final EndPoint connection;
  private boolean left;
  private boolean spoilt;
  private boolean over;

  Presence(EndPoint connection) {
    this.connection = connection;
  }

  /// Tries to read, if `mayRead`: the request must have no bytes still to come.
  synchronized boolean hasLeft(boolean mayRead) {
    if (!left && !over) {
      try {
        int read = mayRead ? connection.fill(BufferUtil.allocate(1)) : 0;
        spoilt |= read > 0;
        left = read < 0 || !connection.isOpen();
      } catch (IOException _) {
        left = true;
      }
    }
    return left;
  }

  /// Stops looking. Returns whether a look took a byte of a pipelined request, in which case the
  /// connection must close after this reply, so that the client sends that request again.
  synchronized boolean end() {
    over = true;
    return spoilt;
  }

  synchronized boolean wasSeenToLeave() {
    return left;
  }
}
