package wick.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import wick.data.Limits;
import wick.server.TestServer;
import wick.store.AsOf;
import wick.store.Inbox;
import wick.store.Snapshot;

@Timeout(60)
class LoadRouteTest {
  private static final String TYPE = "multipart/form-data; boundary=cut";
  private static final String END = "--cut--\r\n";
  private static final String TICK = "time,price\n2024-05-14T09:30:00Z,1.5\n";

  @TempDir Path dir;
  private TestServer server;

  @BeforeEach
  void start() {
    server = TestServer.start(dir.resolve("store"));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void filesKeepTheirNamesAndAreOneVersion() {
    String body =
        part("AAPL_2024-05-14.csv", TICK) + part("MSFT/trades.csv", TICK) + part("README.md", "Hi");

    JsonNode outcome = TestServer.json(load("", body + END));

    assertThat(outcome.at("/added").asLong()).isEqualTo(2);
    assertThat(outcome.at("/version").asLong()).isOne();
    assertThat(outcome.at("/notes/0").asString()).isEqualTo("Skipped 1 side file: README.md.");
    assertThat(server.wick().table("t").describe(AsOf.LATEST).symbols())
        .containsOnlyKeys("AAPL", "MSFT");
    assertThat(uploadedFiles()).isEmpty();
  }

  @Test
  void aNameIsNeverAPathAGlobOrAUrl() throws IOException {
    String other = "time,sym,price\n2024-05-14T09:30:00Z,LOCAL,1\n";
    Path local = Files.writeString(dir.resolve("local.csv"), other);
    List<String> names =
        List.of(local.toString(), "../../../local.csv", dir + "/*.csv", server.url() + "/x", "-");
    String sent = other.replace("LOCAL", "SENT");

    for (String name : names) {
      assertThat(load("&append", part(name, sent) + END).statusCode()).as(name).isEqualTo(200);
    }

    Snapshot table = server.wick().table("t").describe(AsOf.LATEST);
    assertThat(table.symbols()).containsOnlyKeys("SENT");
    assertThat(table.rows()).isEqualTo(names.size());
    assertThat(local).hasContent(other);
  }

  @Test
  void aBadRowStopsTheWholeLoadAndIsToldByItsOwnName() {
    HttpResponse<String> reply =
        load("", part("A.csv", TICK) + part("B.csv", TICK + "x,2\n") + END);

    assertThat(reply.statusCode()).isEqualTo(422);
    assertThat(TestServer.json(reply).at("/message").asString()).startsWith("B.csv:3: ");
    assertNothingIsLeft();
  }

  @Test
  void skippedRowsComeBack() {
    JsonNode reply = TestServer.json(load("&skip-bad-rows", part("B.csv", TICK + "x,2\n") + END));

    assertThat(reply.at("/added").asLong()).isOne();
    assertThat(reply.at("/rejects").toString())
        .startsWith("[{\"file\":\"B.csv\",\"line\":3,\"cause\":")
        .endsWith("\"row\":\"x,2\"}]");
  }

  @Test
  void aLoadWhoseRejectsCannotBeReturnedStoresNothing() {
    String good = "2024-05-14T09:30:00Z,1.5\n".repeat(20_000);
    String bad = ("x".repeat(200) + ",2\n").repeat(80_000);

    assertThat(load("&skip-bad-rows", part("B.csv", TICK + good + bad) + END).body())
        .contains("that a reply can hold");
    assertNothingIsLeft();
  }

  @Test
  void aBodyThatIsNotWholeFilesStoresNothing() {
    String whole = part("A.csv", TICK);
    String field = "--cut\r\nContent-Disposition: form-data; name=replace\r\n\r\ntrue\r\n";

    for (String body :
        List.of("", END, whole, whole + "--cut\r\nCont", whole + field + END, TICK)) {
      assertThat(load("", body).statusCode()).as(body).isEqualTo(400);
    }
    assertThat(server.post("/api/load?table=t", TICK).statusCode()).isEqualTo(415);
    assertNothingIsLeft();
  }

  @Test
  void aBodyOverTheLimitIsRefusedBeforeItIsSent() throws IOException {
    try (Socket socket = begin(Limits.UPLOAD_BYTES + 1)) {
      assertThat(status(socket)).isEqualTo("413");
    }
  }

  @Test
  void aFifthUploadMustWaitAndAbandonedOnesLeaveNothing() throws Exception {
    List<Socket> stalled = new ArrayList<>();
    for (int count = 0; count < 4; count++) {
      Socket socket = begin(1 << 20);
      stalled.add(socket);
      assertThat(status(socket)).isEqualTo("100");
      socket.getOutputStream().write(part("A.csv", TICK).getBytes(UTF_8));
    }

    HttpResponse<String> fifth = load("", part("A.csv", TICK) + END);
    assertThat(fifth.statusCode()).isEqualTo(503);
    assertThat(fifth.headers().firstValue("Retry-After")).isPresent();

    for (Socket socket : stalled) {
      try (socket) {
        socket.shutdownOutput();
        socket.getInputStream().readAllBytes();
      }
    }
    assertNothingIsLeft();
    assertThat(load("", part("A.csv", TICK) + END).statusCode()).isEqualTo(200);
  }

  /// A copy of the store is what a kill leaves: the files, but no lock on them.
  @Test
  void whatAKilledServerLeftGoesAtTheNextStart() throws IOException {
    Path copy = dir.resolve("copy");
    try (Inbox inbox = new Inbox(server.wick().store())) {
      Files.writeString(inbox.newFile(), TICK);
      PathUtils.copyDirectory(dir.resolve("store"), copy);
    }
    assertThat(copy.resolve("data")).isNotEmptyDirectory();

    TestServer.start(copy).close();

    assertThat(copy.resolve("data")).isEmptyDirectory();
  }

  private HttpResponse<String> load(String parameters, String body) {
    return TestServer.send(
        server
            .request("/api/load?table=t" + parameters, TestServer.OPERATOR)
            .header("Content-Type", TYPE)
            .POST(BodyPublishers.ofString(body)));
  }

  private Socket begin(long length) throws IOException {
    Socket socket = new Socket(server.server().url().getHost(), server.server().port());
    String head =
        String.join(
            "\r\n",
            "POST /api/load?table=t HTTP/1.1",
            "Host: localhost",
            "Authorization: Token " + TestServer.OPERATOR,
            "Content-Type: " + TYPE,
            "Content-Length: " + length,
            "Expect: 100-continue",
            "\r\n");
    socket.getOutputStream().write(head.getBytes(UTF_8));
    return socket;
  }

  private static String status(Socket socket) throws IOException {
    return new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9);
  }

  private static String part(String name, String content) {
    return "--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"%s\"\r\n\r\n%s\r\n"
        .formatted(name, content);
  }

  private void assertNothingIsLeft() {
    assertThat(server.wick().tables()).isEmpty();
    assertThat(uploadedFiles()).isEmpty();
  }

  private List<Path> uploadedFiles() {
    try (Stream<Path> all = Files.walk(dir.resolve("store/data"))) {
      return all.filter(Files::isRegularFile)
          .filter(file -> !file.toString().endsWith(".parquet"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
