package wick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.ServerMain;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.SocketException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import wick.data.WickException;

/// A QuestDB server that listens on one loopback port, and lives until it is closed.
final class QuestDbServer implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final Duration LONGEST_START = Duration.ofMinutes(1);
  private static final Duration POLL = Duration.ofMillis(50);

  /// The collector that its own start script chooses.
  private static final List<String> FLAGS =
      List.of("-XX:+UseParallelGC", "--sun-misc-unsafe-memory-access=allow");

  private static final Map<String, String> SETTINGS =
      Map.of(
          "QDB_TELEMETRY_ENABLED", "false",
          "QDB_PG_ENABLED", "false",
          "QDB_LINE_TCP_ENABLED", "false",
          "QDB_LINE_UDP_ENABLED", "false",
          "QDB_HTTP_MIN_ENABLED", "false",
          "QDB_QUERY_TIMEOUT", "30m",
          // Its configuration file says that this is off by default with fewer than four cores.
          "QDB_CAIRO_SQL_PARALLEL_GROUPBY_ENABLED", "true",
          // It would otherwise log every query.
          "QDB_LOG_W_STDOUT_LEVEL", "ERROR");

  private final String address;
  private final Process process;

  QuestDbServer(Path root) throws IOException {
    address = HOST + ":" + freePort();
    Path log = Files.createDirectories(root).resolve("server.log");
    ProcessBuilder server =
        new ProcessBuilder(Processes.java(FLAGS, ServerMain.class, "-d", root.toString()))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    server.environment().putAll(SETTINGS);
    server.environment().put("QDB_HTTP_BIND_TO", address);
    process = server.start();

    Instant deadline = Instant.now().plus(LONGEST_START);
    while (!answers()) {
      if (!process.isAlive() || Instant.now().isAfter(deadline)) {
        close();
        throw new WickException(
            "QuestDB did not start: " + Files.readString(log).strip(),
            "mend that, or use --wick-only");
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  static String version() {
    return ServerMain.class.getPackage().getImplementationVersion();
  }

  /// The only folder whose files its SQL may read.
  static Path imports(Path root) {
    return root.resolve("import");
  }

  void execute(String sql) throws IOException {
    get("exec", sql, OutputStream.nullOutputStream());
  }

  void writeCsv(String sql, OutputStream out) throws IOException {
    get("exp", sql, out);
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  private boolean answers() throws IOException {
    try {
      execute("SELECT 1");
      return true;
    } catch (SocketException _) {
      return false;
    }
  }

  /// This client keeps its connection and reads on the calling thread, so it adds the least time.
  private void get(String endpoint, String sql, OutputStream out) throws IOException {
    URI uri =
        URI.create(
            "http://" + address + "/" + endpoint + "?query=" + URLEncoder.encode(sql, UTF_8));
    var request = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
    if (request.getResponseCode() != HttpURLConnection.HTTP_OK) {
      try (InputStream error = request.getErrorStream()) {
        String said = error == null ? "" : new String(error.readAllBytes(), UTF_8);
        throw new WickException("QuestDB failed: " + said, "check the query: " + sql);
      }
    }
    try (InputStream body = request.getInputStream()) {
      body.transferTo(out);
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.ofLiteral(HOST))) {
      return socket.getLocalPort();
    }
  }
}
