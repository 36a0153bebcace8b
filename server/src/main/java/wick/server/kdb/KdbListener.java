package wick.server.kdb;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.WickException;
import wick.server.pipeline.Port;

/// The ports for kdb+ IPC. They are taken first and served later, so that a taken one is found
/// early.
public final class KdbListener implements AutoCloseable {
  static final int CONNECTIONS = 1_000;

  /// How long connections get to finish what they have been sent.
  private static final Duration GRACE = Duration.ofSeconds(2);

  private static final Duration LOOK_EVERY = Duration.ofMillis(250);
  private static final System.Logger LOG = System.getLogger("wick");
  private static final ThreadFactory THREADS =
      Thread.ofPlatform().name("wick-kdb-", 1).daemon().factory();

  private final @Nullable SSLContext tls;
  private final Map<Port, ServerSocket> sockets = new LinkedHashMap<>();
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final ExecutorService acceptors = Executors.newThreadPerTaskExecutor(THREADS);
  private final ExecutorService sessions = Executors.newThreadPerTaskExecutor(THREADS);
  private final ScheduledExecutorService watchdog = Executors.newScheduledThreadPool(1, THREADS);
  private final LongAdder rejected = new LongAdder();

  /// Takes the ports, with TLS unless `tls` is null.
  public KdbListener(InetAddress host, @Nullable SSLContext tls, List<Port> ports) {
    this.tls = tls;
    for (Port port : ports) {
      try {
        ServerSocket socket = new ServerSocket();
        sockets.put(port, socket);
        socket.bind(new InetSocketAddress(host, port.number()), CONNECTIONS);
      } catch (IOException e) {
        close();
        throw WickException.io(
            Text.format(
                "cannot listen on port %d of %s for %s",
                port.number(), host.getHostAddress(), port),
            e,
            "stop the program that has the port, or give another in the pipeline's file");
      }
    }
  }

  public void serve(Services services) {
    Commons commons = new Commons(services, rejected);
    sockets.forEach((port, socket) -> {
      LOG.log(Level.INFO, "kdb+ IPC for " + port + " is on port " + socket.getLocalPort());
      acceptors.execute(() -> accept(socket, port, commons));
    });
    if (!sockets.isEmpty()) {
      long millis = LOOK_EVERY.toMillis();
      var _ =
          watchdog.scheduleWithFixedDelay(
              () -> links.forEach(Link::cutIfStalled), millis, millis, TimeUnit.MILLISECONDS);
    }
  }

  /// Where a pipeline's process listens, which its file may have left to chance.
  public int port(String pipeline, String process) {
    return sockets.entrySet().stream()
        .filter(each ->
            each.getKey().pipeline().equals(pipeline) && each.getKey().process().equals(process))
        .mapToInt(each -> each.getValue().getLocalPort())
        .findAny()
        .orElseThrow();
  }

  public long connections() {
    return links.size();
  }

  /// The async messages that have failed.
  public long rejected() {
    return rejected.sum();
  }

  private void accept(ServerSocket server, Port port, Commons commons) {
    while (!server.isClosed()) {
      try {
        Socket socket = server.accept();
        admit(new Link(socket, tls, commons.services().clock()), port, commons);
      } catch (IOException | OutOfMemoryError e) {
        if (!server.isClosed()) {
          LOG.log(Level.WARNING, "cannot accept a connection for " + port + ": " + e.getMessage());
          LockSupport.parkNanos(LOOK_EVERY.toNanos());
        }
      }
    }
  }

  private void admit(Link link, Port port, Commons commons) {
    if (links.size() >= CONNECTIONS) {
      link.cut("the server has its limit of " + CONNECTIONS + " connections");
      return;
    }
    links.add(link);
    sessions.execute(() -> {
      try (link) {
        Session.run(link, port, commons);
      } finally {
        links.remove(link);
      }
    });
  }

  /// Stores the rows that have arrived, and ends every connection.
  @Override
  public void close() {
    sockets.values().forEach(Link::closeQuietly);
    acceptors.close();
    // A client's last messages may still be on their way, so it is heard until it falls silent.
    if (!watchdog.isShutdown()) {
      var _ =
          watchdog.scheduleWithFixedDelay(
              () -> links.forEach(Link::windDown), 0, LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS);
    }
    sessions.shutdown();
    try {
      var _ = sessions.awaitTermination(GRACE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    links.forEach(link -> link.cut("the server is stopping"));
    sessions.close();
    watchdog.close();
  }
}
