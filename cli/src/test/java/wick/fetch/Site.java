package wick.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/// A web server on loopback, for tests of fetching. A path that it was not given is not found.
public final class Site implements AutoCloseable {
  public record Request(URI link, Headers headers) {
    public String header(String name) {
      return headers.getFirst(name);
    }
  }

  static {
    // Or each small reply would wait 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final Map<String, HttpHandler> usual = new ConcurrentHashMap<>();
  private final Map<String, Queue<HttpHandler>> upcoming = new ConcurrentHashMap<>();
  private final List<Request> requests = new CopyOnWriteArrayList<>();

  public Site() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  public String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  public Site put(String path, String text) {
    return put(path, text.getBytes(UTF_8));
  }

  public Site put(String path, byte[] bytes) {
    return on(path, file(bytes));
  }

  public Site on(String path, HttpHandler handler) {
    usual.put(path, handler);
    return this;
  }

  /// Each of `handlers` takes one of the next requests for `path`.
  public Site next(String path, HttpHandler... handlers) {
    upcoming.put(path, new ConcurrentLinkedQueue<>(List.of(handlers)));
    return this;
  }

  public List<Request> requests() {
    return requests;
  }

  public List<Request> requests(String path) {
    return requests.stream().filter(request -> request.link().getPath().equals(path)).toList();
  }

  private void answer(HttpExchange exchange) throws IOException {
    requests.add(new Request(exchange.getRequestURI(), exchange.getRequestHeaders()));
    String path = exchange.getRequestURI().getPath();
    HttpHandler once = upcoming.containsKey(path) ? upcoming.get(path).poll() : null;
    (once != null ? once : usual.getOrDefault(path, reply(404, ""))).handle(exchange);
    exchange.close();
  }

  /// A fixed reply. `headers` are names and values in turn.
  public static HttpHandler reply(int status, String body, String... headers) {
    return exchange -> {
      for (int at = 0; at < headers.length; at += 2) {
        exchange.getResponseHeaders().set(headers[at], headers[at + 1]);
      }
      byte[] bytes = body.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    };
  }

  /// Serves a file as a good server does, with an entity tag, conditions and ranges.
  public static HttpHandler file(byte[] bytes) {
    return exchange -> send(exchange, bytes, bytes.length);
  }

  /// The same, but hangs up at the file's byte `end`.
  public static HttpHandler cut(byte[] bytes, int end) {
    // Java's client drops what it has not yet handed on when a connection breaks.
    return stall(bytes, end, 400);
  }

  /// The same, after a silence.
  public static HttpHandler stall(byte[] bytes, int end, long millis) {
    return exchange -> {
      send(exchange, bytes, end);
      pause(millis);
      throw new IOException("hanging up");
    };
  }

  /// Serves a file as if the request did not have `header`.
  public static HttpHandler ignoring(String header, byte[] bytes) {
    return exchange -> {
      Headers rest = new Headers(exchange.getRequestHeaders());
      rest.remove(header);
      send(exchange, rest, bytes, bytes.length);
    };
  }

  public static void pause(long millis) {
    try {
      TimeUnit.MILLISECONDS.sleep(millis);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private static void send(HttpExchange exchange, byte[] bytes, int end) throws IOException {
    send(exchange, exchange.getRequestHeaders(), bytes, end);
  }

  private static void send(HttpExchange exchange, Headers asked, byte[] bytes, int end)
      throws IOException {
    String tag = "\"" + Arrays.hashCode(bytes) + "\"";
    exchange.getResponseHeaders().set("ETag", tag);
    boolean ranged =
        asked.containsKey("Range") && asked.getOrDefault("If-Range", List.of(tag)).contains(tag);
    int from = ranged ? Integer.parseInt(asked.getFirst("Range").replaceAll("\\D", "")) : 0;
    if (tag.equals(asked.getFirst("If-None-Match"))) {
      exchange.sendResponseHeaders(304, -1);
    } else if (ranged && from >= bytes.length) {
      exchange.sendResponseHeaders(416, -1);
    } else {
      if (ranged) {
        exchange
            .getResponseHeaders()
            .set("Content-Range", "bytes %d-%d/%d".formatted(from, bytes.length - 1, bytes.length));
      }
      exchange.sendResponseHeaders(ranged ? 206 : 200, bytes.length - from);
      exchange.getResponseBody().write(bytes, from, Math.max(0, end - from));
      exchange.getResponseBody().flush();
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
