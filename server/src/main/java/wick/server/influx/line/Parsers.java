package wick.server.influx.line;

import java.util.ArrayDeque;
import java.util.Deque;

/// Keeps parsers between requests, within a bound on their memory. Any thread may use it.
public final class Parsers {
  private static final long MOST_BYTES = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);

  /// The last to come back is the first to go out, since its memory is still in the caches.
  private final Deque<LineParser> idle = new ArrayDeque<>();

  private long idleBytes;

  public synchronized LineParser take() {
    LineParser parser = idle.pollLast();
    if (parser == null) {
      return new LineParser();
    }
    idleBytes -= parser.heldBytes();
    return parser;
  }

  /// Takes back a parser whose last [Points] are no longer in use. One that has grown large is let
  /// go, with all the names that it knew.
  public synchronized void giveBack(LineParser parser) {
    long bytes = parser.heldBytes();
    if (bytes <= MOST_BYTES / 4 && idleBytes + bytes <= MOST_BYTES) {
      idle.addLast(parser);
      idleBytes += bytes;
    }
  }
}
