package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import wick.Wick;
import wick.data.Resources;
import wick.server.Options;
import wick.server.Server;
import wick.server.auth.Setup;
import wick.store.Disk;
import wick.store.Store;

/// A real server on loopback, with a configuration and a clock that a test can change.
abstract class WithPipelines extends WithFolder {
  static final String TOKEN = "operator";
  static final String TABLE =
      """
      table:
        name: Fills
        id-col: ticker
        time-col: at
        taxonomy: [{data-source: tape}]
        columns:
          - {name: ticker, data-type: symbol}
          - {name: at, data-type: timestamp}
          - {name: price, data-type: float}
          - {name: lots, data-type: long}
      """;

  volatile Instant now = Instant.parse("2024-05-14T12:00:00Z");
  Disk disk = new Disk();
  Server server;
  private Wick wick;

  void pipeline(String name, String processes, String... more) {
    file(
        "config/pipelines/" + name + ".yaml",
        """
        pipeline:
          name: %s
          type: realtime
          taxonomy: {region: %s, data-source: tape}
          processes: {%s}
          %s
        """
            .formatted(name, name, processes, String.join("\n  ", more)));
  }

  /// Starts, or starts again, with the pipeline East and its table Fills.
  void serve(String processes) {
    pipeline("East", processes);
    file("config/tables/fills.yaml", TABLE);
    restart();
  }

  void restart() {
    restart(Options.LOCAL.withConfig(dir.resolve("config")));
  }

  void restart(Options options) {
    stop();
    InstantSource time = () -> now;
    wick =
        Wick.open(new Store(store(), disk, time.withZone(ZoneOffset.UTC)), Resources.ofMachine());
    server = Server.start(wick, options);
    if (!server.accounts().isSetUp()) {
      server.accounts().setUp(new Setup("admin", null, "org", "other", null, TOKEN));
    }
  }

  @AfterEach
  void stop() {
    if (server != null) {
      hangUp();
    }
    try (Wick _ = wick;
        Server _ = server) {
      server = null;
      wick = null;
    }
  }

  /// Ends the connection that the commands keep, for which a stopping server would wait.
  private void hangUp() {
    try {
      HttpURLConnection last = (HttpURLConnection) server.url().toURL().openConnection();
      last.setRequestProperty("Connection", "close");
      last.getResponseCode();
      last.disconnect();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path store() {
    return dir.resolve("store");
  }

  Map<String, String> environment() {
    return Map.of("WICK_URL", server.url().toString(), "WICK_TOKEN", TOKEN);
  }

  Run remote(Object... arguments) {
    return Run.withEnvironment(environment(), arguments);
  }

  void publish(String table, String csv) {
    assertThat(remote("publish", table, file("rows.csv", csv)).result()).isEmpty();
  }

  /// What another process sees of a table.
  List<String> ticks(String table) {
    return Run.wick("ticks --table", table, "--store", store()).rows();
  }

  HttpResponse<String> post(String target, String token, byte[] body)
      throws IOException, InterruptedException {
    try (HttpClient client = HttpClient.newHttpClient()) {
      return client.send(
          HttpRequest.newBuilder(URI.create(server.url() + target))
              .header("Authorization", "Token " + token)
              .POST(HttpRequest.BodyPublishers.ofByteArray(body))
              .build(),
          HttpResponse.BodyHandlers.ofString());
    }
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    for (int tries = 0; !condition.getAsBoolean(); tries++) {
      assertThat(tries).as("tries").isLessThan(1_000);
      Thread.sleep(30);
    }
  }
}
