package wick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.ServerMain;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.SocketException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import wick.data.WickException;

/// QuestDB, with nothing switched on but HTTP.
final class QuestDbServer implements Server {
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

  enum Commits {
    /// Its default.
    UNSYNCED,
    SYNCED
  }

  private final int port = freePort();
  private final Process process;
  private final Http queries;

  QuestDbServer(Path root, Commits commits) throws IOException {
    Path log = Files.createDirectories(root).resolve("server.log");
    ProcessBuilder server =
        new ProcessBuilder(Processes.java(FLAGS, ServerMain.class, "-d", root.toString()))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    server.environment().putAll(SETTINGS);
    server.environment().put("QDB_HTTP_BIND_TO", Http.HOST.getHostAddress() + ":" + port);
    server
        .environment()
        .put("QDB_CAIRO_COMMIT_MODE", commits == Commits.SYNCED ? "sync" : "nosync");
    process = server.start();

    Instant deadline = Instant.now().plus(LONGEST_START);
    while (!answers()) {
      if (!process.isAlive() || Instant.now().isAfter(deadline)) {
        Processes.stop(process);
        throw new WickException(
            "QuestDB did not start: " + Files.readString(log).strip(),
            "mend that, or use --wick-only");
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
    queries = connect();
  }

  static String version() {
    return ServerMain.class.getPackage().getImplementationVersion();
  }

  /// The only folder whose files its SQL may read.
  static Path imports(Path root) {
    return root.resolve("import");
  }

  void execute(String sql) throws IOException {
    queries.get(target("exec", sql), OutputStream.nullOutputStream());
  }

  @Override
  public Process process() {
    return process;
  }

  @Override
  public Http connect() throws IOException {
    return new Http(port);
  }

  @Override
  public String writeTarget() {
    return "/write?precision=u";
  }

  @Override
  public void prepare(String table, Feed.Shape shape) throws IOException {
    execute(QuestDbSql.create(table, shape));
  }

  @Override
  public long count(String table) throws IOException {
    ByteArrayOutputStream csv = new ByteArrayOutputStream();
    writeCsv("SELECT count() FROM " + table, csv);
    return Long.parseLong(csv.toString(UTF_8).lines().toList().get(1));
  }

  @Override
  public String wording(Question question, String table, Layout layout) {
    return QuestDbSql.select(question, table, layout);
  }

  @Override
  public void writeCsv(String sql, OutputStream out) throws IOException {
    queries.get(target("exp", sql), out);
  }

  @Override
  public void close() throws IOException {
    try (queries) {
      Processes.stop(process);
    }
  }

  private boolean answers() throws IOException {
    try (Http http = connect()) {
      http.get(target("exec", "SELECT 1"), OutputStream.nullOutputStream());
      return true;
    } catch (SocketException _) {
      return false;
    }
  }

  private static String target(String endpoint, String sql) {
    return "/" + endpoint + "?query=" + URLEncoder.encode(sql, UTF_8);
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, Http.HOST)) {
      return socket.getLocalPort();
    }
  }
}
