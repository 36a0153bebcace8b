package wick.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import wick.data.Text;
import wick.data.WickException;

/// Connections that write as fast as a server answers, each taking the next unsent request.
final class Writers {
  private static final Duration POLL = Duration.ofMillis(2);

  /// A server that shows no further row for so long has lost some.
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Server server;
  private final Feed.Requests requests;
  private final AtomicInteger taken = new AtomicInteger();
  private final AtomicLong acknowledged = new AtomicLong();
  private final CompletableFuture<Void> all;
  private final long began;

  /// Starts at once. The clock does too, when the tables are prepared and the connections open.
  Writers(Server server, Feed.Shape shape, Feed.Requests requests, int connections)
      throws IOException {
    this.server = server;
    this.requests = requests;
    for (String table : requests.tables()) {
      server.prepare(table, shape);
    }
    List<Http> open = new ArrayList<>();
    while (open.size() < connections) {
      open.add(server.connect());
    }
    began = System.nanoTime();
    all =
        CompletableFuture.allOf(
            open.stream()
                .map(http ->
                    CompletableFuture.runAsync(
                        () -> send(http), Thread.ofPlatform().daemon()::start))
                .toArray(CompletableFuture<?>[]::new));
  }

  long acknowledgedRows() {
    return acknowledged.get();
  }

  boolean areDone() {
    return all.isDone();
  }

  void awaitAcknowledged(long rows) {
    while (acknowledgedRows() < rows && !areDone()) {
      LockSupport.parkNanos(POLL.toNanos());
    }
    if (areDone()) {
      join();
    }
  }

  /// Kills the server under them, and waits until they have noticed.
  void killServer() {
    server.process().destroyForcibly().onExit().join();
    all.exceptionally(_ -> null).join();
  }

  /// Stops the clock once a query counts every row.
  Measurement awaitReadable() throws IOException {
    join();
    long deadline = 0;
    for (long seen = -1; ; LockSupport.parkNanos(POLL.toNanos())) {
      long count = count();
      if (count == requests.rows()) {
        return Measurement.since(began, server.process());
      }
      if (count > seen) {
        seen = count;
        deadline = System.nanoTime() + PATIENCE.toNanos();
      }
      if (count > requests.rows() || System.nanoTime() - deadline > 0) {
        throw new WickException(
            Text.format("a server has %,d rows of the %,d that it took", count, requests.rows()),
            "see its log");
      }
    }
  }

  private long count() throws IOException {
    long count = 0;
    for (String table : requests.tables()) {
      count += server.count(table);
    }
    return count;
  }

  private void join() {
    try {
      all.join();
    } catch (CompletionException e) {
      throw new WickException("a write failed: " + e.getMessage(), "see the server's log", e);
    }
  }

  private void send(Http http) {
    List<byte[]> bodies = requests.bodies();
    try (http) {
      for (int next; (next = taken.getAndIncrement()) < bodies.size(); ) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!http.post(server.writeTarget(), bodies.get(next))) {
          if (System.nanoTime() - deadline > 0) {
            throw new IOException("the server stays busy");
          }
          LockSupport.parkNanos(POLL.toNanos());
        }
        acknowledged.addAndGet(requests.lines());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
