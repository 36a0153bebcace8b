package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// Runs the Dockerfile's last stage without Docker, with the test's folder as the image's root.
@Timeout(120)
class ImageIT extends WithFolder {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final String TOKEN = "the-admin-token";
  private static final String PASSWORD = "the-admin-password";

  /// What follows each use of an instruction.
  private static List<String> instructions(String name) throws IOException {
    String text = Files.readString(ROOT.resolve("Dockerfile"));
    return text.substring(text.lastIndexOf("\nFROM "))
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .map(line -> line.substring(name.length() + 1))
        .toList();
  }

  private String inImage(String word) {
    return word.startsWith("/") ? dir + word : word;
  }

  private ProcessBuilder image() throws IOException, InterruptedException {
    for (String copy : instructions("COPY")) {
      String[] words = copy.split(" ", -1);
      Path target = Path.of(inImage(words[2]));
      Files.createDirectories(target.getParent());
      Path source = ROOT.resolve(words[1].replace("/src/", ""));
      Process copying =
          new ProcessBuilder("cp", "-R", source.toString(), target.toString()).start();
      assertThat(copying.waitFor()).as(copy).isZero();
    }
    String start = instructions("ENTRYPOINT").getFirst() + instructions("CMD").getFirst();
    assertThat(start).contains("0.0.0.0", instructions("EXPOSE").getFirst());
    ProcessBuilder builder =
        new ProcessBuilder(
            Pattern.compile("\"(.*?)\"")
                .matcher(start.replace("0.0.0.0", "127.0.0.1").replace("8086", "0"))
                .results()
                .map(word -> inImage(word.group(1)))
                .toList());
    String path = System.getProperty("java.home") + "/bin:/usr/bin:/bin";
    builder.environment().clear();
    for (String variable : instructions("ENV")) {
      String[] parts = variable.replace("$PATH", path).split("=", 2);
      builder.environment().put(parts[0], inImage(parts[1]));
    }
    return builder;
  }

  @Test
  void theImageSetsItselfUpTakesTicksAndStopsCleanlyAtSigterm() throws Exception {
    assertThat(instructions("USER")).singleElement().isNotIn("root", "0");
    ProcessBuilder image = image().redirectError(dir.resolve("log").toFile());
    Map.of(
            "MODE",
            "setup",
            "USERNAME",
            "ada",
            "PASSWORD",
            PASSWORD,
            "ORG",
            "test",
            "BUCKET",
            "marketdata",
            "RETENTION",
            "1w",
            "ADMIN_TOKEN_FILE",
            file("secret", TOKEN + "\n").toString())
        .forEach((name, value) -> image.environment().put("DOCKER_INFLUXDB_INIT_" + name, value));
    Path store = Path.of(image.environment().get("WICK_STORE"));
    assertThat(store.toString()).startsWith(inImage(instructions("VOLUME").getFirst()));

    for (int start = 1; start <= 2; start++) {
      Process server = image.start();
      try (HttpClient client = HttpClient.newHttpClient()) {
        String url = server.inputReader().readLine().replace("Listening on ", "");
        HttpRequest write =
            HttpRequest.newBuilder(URI.create(url + "/write?db=marketdata&u=ada&p=" + TOKEN))
                .POST(BodyPublishers.ofString("trades,symbol=ACME price=" + start))
                .build();
        assertThat(client.send(write, BodyHandlers.ofString()).statusCode()).isEqualTo(204);
        Run.wick("serve --port 0 --store", store).refused(store.toString());

        server.toHandle().destroy();

        assertThat(server.waitFor()).isZero();
      } finally {
        server.destroyForcibly();
      }
      assertThat(Files.readAllLines(dir.resolve("log")))
          .allMatch(line -> line.matches("\\d{4}-\\S+Z INFO .*"))
          .noneMatch(line -> line.contains(TOKEN) || line.contains(PASSWORD))
          .last()
          .asString()
          .endsWith("stopped");
    }
    assertThat(Run.wick("ticks --table marketdata/trades --store", store).column("price"))
        .containsExactly("1", "2");
    assertThat(Run.wick("bucket list --store", store).column("retention")).contains("7d");
  }
}
