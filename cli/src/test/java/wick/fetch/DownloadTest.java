package wick.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static wick.fetch.Site.cut;
import static wick.fetch.Site.file;
import static wick.fetch.Site.ignoring;
import static wick.fetch.Site.reply;
import static wick.fetch.Site.stall;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Parallel;

class DownloadTest extends WithSite {
  private static final byte[] OLD = bytes(1, 50_000);
  private static final byte[] NEW = bytes(2, 60_000);

  @BeforeEach
  void listOneFile() {
    site.put("/", index("a.gz")).put("/a.gz", OLD);
  }

  @Test
  void aLoneFileKeepsItsPathAndIsNotFetchedTwice() {
    site.put("/spot/b c+d.gz", OLD);

    assertThat(fetch("/spot/b c+d.gz").files()).containsExactly(dir.resolve("spot/b c+d.gz"));
    Report again = fetch("/spot/b%20c+d.gz");

    assertThat(dir.resolve("spot/b c+d.gz")).hasBinaryContent(OLD);
    assertThat(List.of(again.fresh(), again.unchanged())).containsExactly(0, 1);
    assertThat(again.bytes()).isZero();
  }

  @Test
  void onlyWhatHasChangedOnEitherSideComesAgain() throws IOException {
    fetch("/");
    assertThat(fetch("/").bytes()).isZero();

    site.put("/a.gz", NEW);
    assertThat(fetch("/").fresh()).isOne();

    Files.writeString(dir.resolve("a.gz"), "edited");
    assertThat(fetch("/").fresh()).isOne();
    assertThat(dir.resolve("a.gz")).hasBinaryContent(NEW);
  }

  @Test
  void aDateServesWhereThereIsNoEntityTag() {
    String date = "Tue, 14 May 2024 10:00:00 GMT";
    site.next("/a.gz", reply(200, "1", "Last-Modified", date), reply(304, ""));
    fetch("/");

    assertThat(fetch("/").unchanged()).isOne();
    assertThat(site.requests("/a.gz").getLast().header("If-Modified-Since")).isEqualTo(date);
  }

  @Test
  void aLaterRunGoesOnWhereABrokenOneStopped() {
    retries = 0;
    site.next("/a.gz", cut(OLD, 20_000));
    assertRefused("/", "broke off");
    assertThat(written()).isEmpty();

    assertThat(fetch("/").bytes()).isBetween(30_000L, 49_999L);
    assertThat(dir.resolve("a.gz")).hasBinaryContent(OLD);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Range", "If-Range", "nothing"})
  void twoVersionsAreNeverJoinedWhateverTheServerIgnores(String header) {
    site.next("/a.gz", cut(OLD, 20_000)).on("/a.gz", ignoring(header, NEW));

    fetch("/");

    assertThat(site.requests("/a.gz").get(1).header("Range")).isNotNull();
    assertThat(dir.resolve("a.gz")).hasBinaryContent(NEW);
  }

  @Test
  void aServerThatAlwaysBreaksOffAndRefusesRangesIsGivenUp() {
    site.on(
        "/a.gz",
        exchange ->
            (exchange.getRequestHeaders().containsKey("Range") ? reply(416, "") : cut(OLD, 20_000))
                .handle(exchange));

    assertRefused("/", "after 3 attempts");
  }

  @Test
  void breaksAfterGoodProgressUseUpNoRetries() {
    retries = 0;
    byte[] large = bytes(3, 7_000_000);
    site.next("/a.gz", stall(large, 3_000_000, 1000), stall(large, 6_000_000, 1000))
        .put("/a.gz", large);

    assertThat(fetch("/").bytes()).isEqualTo(large.length);
    assertThat(dir.resolve("a.gz")).hasBinaryContent(large);
  }

  @Test
  void silenceBeforeOrWithinTheBodyTimesOut() {
    fetch("/");
    silence = Duration.ofMillis(500);
    retries = 4;
    site.next("/a.gz", _ -> Site.pause(120_000), stall(NEW, 20_000, 120_000)).put("/a.gz", NEW);

    assertThat(fetch("/").bytes()).isEqualTo(NEW.length);
    assertThat(dir.resolve("a.gz")).hasBinaryContent(NEW);
  }

  @Test
  void onlyFailuresThatMayPassAreRetried() {
    site.next("/a.gz", reply(500, ""), reply(429, ""));
    assertThat(fetch("/").fresh()).isOne();

    assertRefused("/none.gz", "status 404");
    assertThat(site.requests("/none.gz")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void retryAfterIsHonoured(boolean asDate) {
    site.next(
        "/a.gz",
        exchange -> {
          String date = RFC_1123_DATE_TIME.format(ZonedDateTime.now(ZoneOffset.UTC).plusSeconds(2));
          reply(503, "", "Retry-After", asDate ? date : "1").handle(exchange);
        });
    long began = System.nanoTime();

    fetch("/");

    assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThan(Duration.ofSeconds(1));
  }

  @Test
  void aVeryLongRetryAfterEndsTheFetch() {
    site.on("/a.gz", reply(429, "", "Retry-After", "3600"));

    assertRefused("/", "a wait of 60 minutes");
    assertThat(site.requests("/a.gz")).hasSize(1);
  }

  @Test
  void aChecksumIsCheckedAndIsNotSaved() {
    site.put("/", index("a.gz", "a.gz.CHECKSUM"));
    site.put("/a.gz", "right").put("/a.gz.CHECKSUM", Checksum.digest("right") + "  a.gz\n");
    fetch("/");

    site.put("/a.gz", "wrong");

    assertRefused("/", "does not match its .CHECKSUM");
    assertRefused("/a.gz", "does not match its .CHECKSUM");
    assertThat(written()).containsExactly("a.gz");
    assertThat(dir.resolve("a.gz")).hasContent("right");
  }

  @Test
  void onlyAChecksumThatIsListedMustBeThere() {
    site.put("/a.gz.CHECKSUM", "<html>No such file</html>");
    assertThat(fetch("/a.gz").fresh()).isOne();

    site.put("/", index("a.gz", "a.gz.CHECKSUM")).put("/a.gz", NEW);
    assertRefused("/", "holds no SHA-256");
  }

  @Test
  void aDamagedPartIsFetchedAfresh() throws IOException {
    String text = "1715680800,1.5,2\n".repeat(1000);
    site.put("/", index("a.gz", "a.gz.CHECKSUM")).put("/a.gz.CHECKSUM", Checksum.digest(text));
    site.put("/a.gz", text).next("/a.gz", cut(text.getBytes(UTF_8), 5_000));
    retries = 0;
    assertRefused("/", "broke off");
    Files.writeString(dir.resolve(".wick-fetch/" + Checksum.digest("a.gz") + ".part"), "damage");

    fetch("/");

    assertThat(dir.resolve("a.gz")).hasContent(text);
  }

  @Test
  void noFailureTouchesTheFileThatIsThere() {
    fetch("/");
    for (var failure :
        List.of(
            cut(NEW, 100),
            reply(404, ""),
            reply(500, ""),
            reply(200, "<!DOCTYPE html><p>Log in"))) {
      site.on("/a.gz", failure);

      assertRefused("/", "/a.gz");
      assertThat(dir.resolve("a.gz")).hasBinaryContent(OLD);
    }
  }

  @Test
  void filesComeAFewAtATimeAndOneFailureStopsNoOthers() {
    AtomicInteger open = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    String[] names = IntStream.range(10, 22).mapToObj(n -> n + ".gz").toArray(String[]::new);
    for (String name : names) {
      site.on(
          "/" + name,
          exchange -> {
            most.accumulateAndGet(open.incrementAndGet(), Math::max);
            Site.pause(100);
            open.decrementAndGet();
            file(OLD).handle(exchange);
          });
    }
    site.put("/", index(names)).on("/10.gz", reply(403, ""));

    assertRefused("/", "10.gz", "1 of 12 files");
    assertThat(written()).hasSize(11);
    assertThat(most.get()).isBetween(2, 4);
  }

  @Test
  void fetchesIntoOneFolderTakeTurnsAtAFile() {
    site.next("/a.gz", stall(OLD, 20_000, 300));

    List<Report> reports = Parallel.map(List.of("/", "/", "/"), 3, this::fetch);

    assertThat(reports).map(Report::fresh).containsExactlyInAnyOrder(1, 0, 0);
    assertThat(dir.resolve("a.gz")).hasBinaryContent(OLD);
  }

  private static byte[] bytes(int seed, int count) {
    byte[] bytes = new byte[count];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }
}
