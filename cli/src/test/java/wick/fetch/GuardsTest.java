package wick.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static wick.fetch.Site.reply;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Progress;
import wick.data.WickException;

class GuardsTest extends WithSite {
  @Test
  void aListedLinkNeverLeadsOutOfTheFolder() {
    site.put(
        "/",
        index(
            "../a",
            "%2e%2e/b",
            "x/%2E%2E/%2e%2e/c",
            "..%2fd",
            "..\\e",
            "f%00",
            "%2ftmp%2fg",
            "ok"));
    site.put("/ok", "1");

    assertThat(fetch("/").notes()).singleElement().asString().contains("7 unsafe names");
    assertThat(written()).containsExactly("ok");
  }

  @Test
  void norDoesAKeyAndNoneIsHidden() {
    site.on("/", ListingTest.bucket("../a", ".wick-fetch/b", parent + "/c", "d/../../e", "f\\g"));
    site.put("/.wick-fetch/b", "1");

    assertThat(fetch("/").notes()).singleElement().asString().contains("4 unsafe names");
    assertThat(written()).containsExactly("_wick-fetch/b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sub", "sub/a.gz", ".wick-fetch"})
  void nothingIsWrittenThroughASymbolicLink(String name) throws IOException {
    Path outside = Files.createDirectory(parent.resolve("outside"));
    Files.createDirectories(dir.resolve(name).getParent());
    Files.createSymbolicLink(dir.resolve(name), outside);
    site.put("/sub/a.gz", "1");

    assertRefused("/sub/a.gz", "is a symbolic link");
    assertThat(outside).isEmptyDirectory();
  }

  @Test
  void headersAndPasswordsStayWithTheGivenHost() {
    headers = List.of(Header.parse("X-Key: secret"));
    site.on("/a.gz", reply(302, "", "Location", "b.gz"));
    site.on("/b.gz", reply(307, "", "Location", elsewhere.url("/c.gz")));
    elsewhere.on("/c.gz", reply(302, "", "Location", site.url("/d.gz")));
    site.put("/d.gz", "1");

    fetch().into(site.url("/a.gz").replace("//", "//me:p%40ss@"), dir, Progress.NONE);

    assertThat(written()).containsExactly("a.gz");
    Site.Request atHome = site.requests("/b.gz").getFirst();
    assertThat(atHome.header("X-Key")).isEqualTo("secret");
    assertThat(atHome.header("Authorization")).isEqualTo("Basic bWU6cEBzcw==");
    for (List<Site.Request> away : List.of(elsewhere.requests(), site.requests("/d.gz"))) {
      assertThat(away)
          .isNotEmpty()
          .allMatch(request ->
              request.header("X-Key") == null && request.header("Authorization") == null);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/missing", "/busy", "/loop", "/empty", "/%2e%2e/a", "/[bad]"})
  void noFailureShowsASecret(String path) {
    site.on("/busy", reply(503, ""))
        .on("/loop", reply(302, "", "Location", "?key=hunter2"))
        .put("/empty", index());
    headers = List.of(new Header("X-Key", "hunter2"));
    String url = site.url(path + "?key=hunter2").replace("//", "//me:hunter2@");

    Throwable failure = catchThrowable(() -> fetch().into(url, dir, Progress.NONE));

    assertThat(failure).isInstanceOf(WickException.class);
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      assertThat(cause).hasMessageNotContaining("hunter2");
    }
  }

  @Test
  void oneUrlsFileIsNotReplacedByAnothers() {
    site.put("/export", "1");
    Fetch fetch = fetch();
    fetch.into(site.url("/export?id=1"), dir, Progress.NONE);

    assertThatThrownBy(() -> fetch.into(site.url("/export?id=2"), dir, Progress.NONE))
        .hasMessageContaining("both be saved as export");
  }
}
