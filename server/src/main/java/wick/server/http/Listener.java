package wick.server.http;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.Graceful;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import wick.data.WickException;

/// One port, on Jetty. It is taken first and served later, so that a taken port is found early.
public final class Listener implements AutoCloseable {
  private static final int CONNECTIONS = 1_000;
  private static final int HEADER_BYTES = 64 << 10;
  private static final int INPUT_BUFFER_BYTES = 256 << 10;
  private static final Duration IDLE = Duration.ofMinutes(3);

  /// How long requests in flight get to finish. Docker kills after ten seconds.
  private static final Duration GRACE = Duration.ofSeconds(7);

  private final GracefulHandler inFlight = new GracefulHandler();
  private final Server jetty;
  private final ServerConnector connector;

  /// Takes the port, with TLS unless `tls` is null.
  public Listener(InetSocketAddress address, @Nullable SSLContext tls) {
    // A thread for each connection, so that subscribers cannot keep writers waiting.
    QueuedThreadPool threads = new QueuedThreadPool(CONNECTIONS + 16, 4);
    threads.setName("wick-http");
    threads.setDaemon(true);
    threads.setStopTimeout(1_000);
    jetty = new Server(threads, null, new ArrayByteBufferPool.Quadratic(0, INPUT_BUFFER_BYTES, 64));
    jetty.setHandler(inFlight);
    jetty.setErrorHandler(Router::handleError);
    HttpConnectionFactory http = new HttpConnectionFactory(configuration(tls != null));
    connector =
        tls == null
            ? new ServerConnector(jetty, 1, -1, http)
            : new ServerConnector(
                jetty, 1, -1, new SslConnectionFactory(secured(tls), http.getProtocol()), http);
    connector.setHost(address.getAddress().getHostAddress());
    connector.setPort(address.getPort());
    connector.setAcceptQueueSize(CONNECTIONS);
    connector.setIdleTimeout(IDLE.toMillis());
    connector.setShutdownIdleTimeout(GRACE.toMillis());
    jetty.addConnector(connector);
    jetty.addBean(new NetworkConnectionLimit(CONNECTIONS, connector));
    try {
      connector.open();
    } catch (IOException e) {
      throw WickException.io(
          "cannot listen on port " + address.getPort() + " of " + address.getHostString(),
          e.getCause() instanceof IOException cause ? cause : e,
          "stop the program that has the port, or give another --port or --bind");
    }
  }

  public int port() {
    return connector.getLocalPort();
  }

  public void serve(Router router) {
    inFlight.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback) {
            router.handle(request, response, callback);
            return true;
          }
        });
    try {
      jetty.start();
    } catch (Exception e) {
      throw new IllegalStateException("Jetty did not start", e);
    }
  }

  /// Refuses further requests, without waiting for those in flight.
  public void stopAccepting() {
    var _ = Graceful.shutdown(jetty);
  }

  /// Takes no more requests, and waits for those in flight but not for idle connections.
  @Override
  public void close() {
    try (ServerConnector _ = connector) {
      try {
        if (jetty.isStarted()) {
          stopAccepting();
          inFlight.shutdown().get(GRACE.toMillis(), TimeUnit.MILLISECONDS);
        }
      } finally {
        jetty.stop();
      }
    } catch (Exception _) {
      System.getLogger("wick").log(Level.WARNING, "some requests did not finish, and were cut off");
    }
  }

  private static HttpConfiguration configuration(boolean secure) {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setRequestHeaderSize(HEADER_BYTES);
    http.setMaxResponseHeaderSize(HEADER_BYTES);
    http.setInputBufferSize(INPUT_BUFFER_BYTES);
    // Otherwise a token would be taken for an earlier one that differs only in case.
    http.setHeaderCacheCaseSensitive(true);
    // A table's name may hold any character, and no path is ever a file's.
    http.setUriCompliance(UriCompliance.UNSAFE);
    if (secure) {
      http.addCustomizer(new SecureRequestCustomizer(/* sniHostCheck= */ false));
    }
    return http;
  }

  private static SslContextFactory.Server secured(SSLContext tls) {
    SslContextFactory.Server factory = new SslContextFactory.Server();
    factory.setSslContext(tls);
    return factory;
  }
}
