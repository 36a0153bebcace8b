package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static wick.fetch.Site.reply;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.fetch.Site;

/// The command line against servers that misbehave.
class ClientTest {
  private static final String TICKS = "ticks --table t --token secret --url";
  private static final HttpHandler BUSY =
      reply(503, "{\"code\":\"unavailable\",\"message\":\"too busy\"}", "Retry-After", "0");

  @AutoClose private final Site site = new Site();
  private final String url = site.url("");
  @TempDir Path dir;

  @Test
  void aServerThatIsNotRunningIsNamed() {
    site.close();

    Run.wick(TICKS, url).refused("no server answers at " + url, "wick serve");
  }

  @Test
  void aWaitForABusyServerIsExplainedOnce() {
    site.next("/api/ticks", BUSY).next("/api/ticks", BUSY).put("/api/ticks", "time\n");

    assertThat(Run.wick(TICKS, url).err()).isEqualTo("Waiting to try again: too busy.\n");
  }

  @Test
  void aRedirectIsNotFollowed() {
    site.on("/api/ticks", reply(307, "", "Location", site.url("/elsewhere")));

    Run.wick(TICKS, url).refused("redirects");
    assertThat(site.requests()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1_000})
  void aReplyThatIsCutShortLeavesTheOldFile(long lengthOrChunked) throws IOException {
    site.on(
        "/api/ticks",
        exchange -> {
          exchange.sendResponseHeaders(200, lengthOrChunked);
          exchange.getResponseBody().write("time,sym\n".getBytes(UTF_8));
          exchange.getResponseBody().flush();
          throw new IOException("hanging up");
        });
    Path file = Files.writeString(dir.resolve("out.csv"), "old");

    Run.wick(TICKS, url, "-o", file).refused("cut short");
    assertThat(file).hasContent("old");
    assertThat(dir.toFile().list()).containsExactly("out.csv");
  }

  @Test
  void aBusyServerIsAskedAgainButNotForEver() {
    site.on("/api/ticks", BUSY).next("/api/ticks", BUSY, BUSY, reply(200, "time,sym\n"));

    assertThat(Run.wick(TICKS, url).result()).isEqualTo("time,sym\n");
    Run.wick(TICKS, url, "--quiet").refused("too busy");
    assertThat(site.requests()).hasSize(3 + 11);
  }

  @Test
  void aChangeIsNeverSentTwice() {
    site.next(
        "/api/tables/restore",
        BUSY,
        _ -> {
          throw new IOException("hanging up");
        });

    Run.wick("table restore t --url", url).refused("too busy");
    Run.wick("table restore t --url", url).refused("was lost");
    assertThat(site.requests()).hasSize(2);
  }

  @Test
  void anotherKindOfServerIsToldFromWick() {
    site.next(
        "/api/tables/show",
        reply(200, "<html>"),
        reply(200, ""),
        reply(200, "{}"),
        reply(502, "<html>"));

    for (int count = 0; count < 3; count++) {
      Run.wick("table show t --url", url).refused("did not answer as Wick does");
    }
    Run.wick("table show t --url", url).refused("status 502");
  }

  @Test
  void aServerCannotSteerTheTerminal() {
    site.put("/api/ticks", "\033[2J\n");

    assertThat(Run.onScreen(TICKS, url).result()).isEqualTo("\\x1b[2J\n");
  }

  @Test
  void aServerMayLieUnderAProxysPath() {
    site.put("/wick/api/ticks", "time,sym\n");

    assertThat(Run.wick(TICKS, site.url("/wick/")).result()).isEqualTo("time,sym\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost:8086",
        "file:///secret",
        "http://me:secret@localhost",
        "http://localhost/?token=secret",
        "http://[secret"
      })
  void aBadUrlIsRefusedAndNotRepeated(String bad) {
    Run run = Run.wick("table list --url", bad);

    run.failed(Main.BAD_USAGE, "URL");
    assertThat(run.err()).doesNotContain("secret");
  }
}
