package wick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import tools.jackson.databind.json.JsonMapper;
import wick.data.Text;
import wick.data.WickException;

/// `bin/wick serve`, with no setting but its store, its port and any pipelines.
final class WickServer implements Server {
  private static final String READY = "Listening on ";
  private static final Pattern IPC_PORT = Pattern.compile("IPC for .* on port (\\d+)");
  private static final String TOKEN = UUID.randomUUID().toString();
  private static final JsonMapper JSON = new JsonMapper();

  private static final Map<String, String> SETUP =
      Map.of(
          "DOCKER_INFLUXDB_INIT_MODE", "setup",
          "DOCKER_INFLUXDB_INIT_USERNAME", "bench",
          "DOCKER_INFLUXDB_INIT_ORG", "bench",
          "DOCKER_INFLUXDB_INIT_BUCKET", "bench",
          "DOCKER_INFLUXDB_INIT_ADMIN_TOKEN", TOKEN);

  private final Process process;
  private final Path log;
  private final int port;
  private final Http queries;

  WickServer(Path store, String... flags) throws IOException {
    log = store.resolveSibling("wick-server.log");
    ProcessBuilder server =
        new ProcessBuilder(
                Processes.inProject("bin/wick"),
                "serve",
                "--port",
                "0",
                "--store",
                store.toString())
            .redirectError(log.toFile());
    server.command().addAll(List.of(flags));
    server.environment().putAll(SETUP);
    process = server.start();
    String ready = process.inputReader().readLine();
    if (ready == null) {
      throw new WickException("Wick did not start: " + Files.readString(log).strip(), "mend that");
    }
    port = URI.create(ready.substring(READY.length())).getPort();
    queries = connect();
  }

  /// @param files the text of each, by its path within `config`
  static WickServer configured(Path store, Path config, Map<String, String> files)
      throws IOException {
    for (var file : files.entrySet()) {
      FileUtils.writeStringToFile(config.resolve(file.getKey()).toFile(), file.getValue(), UTF_8);
    }
    return new WickServer(store, "--config", config.toString());
  }

  /// To the first of its pipelines' ports.
  Ipc connectIpc() throws IOException {
    String found =
        IPC_PORT.matcher(Files.readString(log)).results().findFirst().orElseThrow().group(1);
    return new Ipc(Integer.parseInt(found), TOKEN);
  }

  @Override
  public Process process() {
    return process;
  }

  @Override
  public Http connect() throws IOException {
    return new Http(port, "Authorization: Token " + TOKEN);
  }

  @Override
  public String writeTarget() {
    return "/api/v2/write?bucket=default&precision=us";
  }

  /// The first write makes the table, on the clock.
  @Override
  public void prepare(String table, Feed.Shape shape) {}

  @Override
  public long count(String table) throws IOException {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    queries.get("/api/tables/show?table=" + table, reply);
    return JSON.readTree(reply.toByteArray()).required("rows").asLong();
  }

  @Override
  public String wording(Question question, String table, Layout layout) {
    return switch (question) {
      case Job.Bars bars -> "/api/bars?table=" + table + "&every=" + bars.every();
      case Question.Span span ->
          Text.format(
              "/api/ticks?table=%s&sym=%s&from=%s&before=%s",
              table, span.symbol(), span.from(), span.before());
      case Question.Last _ -> "/api/ticks?table=" + table + "&last=true";
    };
  }

  /// The query is a path, or else a Flux script.
  @Override
  public void writeCsv(String query, OutputStream out) throws IOException {
    if (query.startsWith("/")) {
      queries.get(query, out);
    } else {
      queries.ask("/api/v2/query", JSON.writeValueAsBytes(Map.of("query", query)), out);
    }
  }

  @Override
  public void close() throws IOException {
    try (queries) {
      Processes.stop(process);
    }
  }
}
