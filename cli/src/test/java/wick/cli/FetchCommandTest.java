package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wick.fetch.Site;

class FetchCommandTest extends WithFolder {
  private static final String TICK = "time,price\n1715680800,1.5\n";

  @AutoClose private final Site site = new Site();

  @Test
  void bitcoinchartsListingIsListedFetchedAndRead() throws IOException {
    site.put("/v1/csv/", Files.readAllBytes(Shared.file("corpus/bitcoincharts/csv_index.html")));
    site.put(
        "/v1/csv/bcmMBUSD.csv.gz",
        Files.readAllBytes(Shared.file("corpus/bitcoincharts/bcmMBUSD.csv.gz")));
    String url = site.url("/v1/csv/");

    assertThat(wick("fetch --list", url).result())
        .hasLineCount(242)
        .startsWith(
            "file,time,size,link\nv1/csv/1coinUSD.csv.gz,2016-03-12T23:01:00Z,4092971,"
                + url
                + "1coinUSD.csv.gz\n");
    assertThat(Run.onScreen("fetch --list", url).result()).doesNotContain("file,time");
    assertThat(wick("fetch --match bcmMB*", url, dir).result())
        .startsWith("Fetched 1 file")
        .endsWith(dir.resolve("v1/csv") + "; 0 unchanged.\n");
    assertThat(wick("ticks --limit 1 --columns exchange,currency", dir).rows())
        .containsExactly("bcmMB,USD");
  }

  @Test
  void binancesMarketsStayApartAndAnUnfinishedDownloadIsNotRead() {
    String template = site.url("/data/%s/daily/trades/{sym}/{sym}-trades-{date}.csv");
    for (String market : List.of("spot", "futures/um")) {
      site.put(
          "/data/" + market + "/daily/trades/AB/AB-trades-2024-05-14.csv",
          "1,1.5,2,3,1715680800000,true\n");
      wick("fetch --sym AB --from 2024-05-14 --to 2024-05-14", template.formatted(market), dir)
          .result();
    }
    site.on("/cut.csv", Site.cut(TICK.repeat(200).getBytes(UTF_8), 2000));
    wick("fetch --retries 0", site.url("/cut.csv"), dir).refused("broke off");

    assertThat(wick("bars --every 1d --by market,sym", dir).column("market"))
        .containsExactly("futures/um", "spot");
  }

  @Test
  void aMissingDayIsANoteAndAllMissingIsAnError() {
    site.put("/A/20240517.csv", TICK).put("/A/20240520.csv", TICK);
    String url = site.url("/{sym}/{date:yyyyMMdd}.csv");

    Run run = wick("fetch --sym A --from 2024-05-17 --to 2024-05-20", url, dir);

    assertThat(run.result()).startsWith("Fetched 2 files");
    assertThat(run.err()).isEqualTo("The server lacks 2 files: A/20240518.csv, A/20240519.csv.\n");
    assertThat(wick("fetch --list --sym A --from 2024-05-17 --to 2024-05-20", url).column("size"))
        .containsExactly("26", "26");
    wick("fetch --sym B --from 2024-05-17 --to 2024-05-20", url, dir)
        .refused("no file for any symbol and date");
  }

  @Test
  void eachMonthThatTheSpanTouchesIsAskedForOnce() {
    site.put("/2024-01.csv", TICK).put("/2024-02.csv", TICK);

    Run run = wick("fetch --list --from 2024-01-31 --to 2024-02", site.url("/{month}.csv"));

    assertThat(run.column("file")).containsExactly("2024-01.csv", "2024-02.csv");
    assertThat(site.requests()).hasSize(2);
  }

  @Test
  void blanksInAQueryNameTheFilesAndTheQueryIsNotShown() {
    site.put("/export", TICK);
    String flags = "--sym EUR/USD,X --from 2024-05-14 --to 2024-05-14 --header X-Key:abc";
    String url = site.url("/export?s={sym}&d={date}&key=hunter2");

    wick("fetch", flags, url, dir).result();

    assertThat(wick("ticks", dir).column("sym")).containsExactly("EUR-USD", "X");
    assertThat(site.requests()).allMatch(request -> request.header("X-Key").equals("abc"));
    assertThat(site.requests())
        .map(request -> request.link().getRawQuery())
        .contains("s=EUR%2FUSD&d=2024-05-14&key=hunter2");
    assertThat(wick("fetch --list", flags, url).result()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "/{sym}.csv, -q, nothing fills the URL's {sym}",
    "/{date}.csv, -q, give --from",
    "/{day}.csv, -q, is not known",
    "/{date:YYYYmmDD}.csv, --from 2024, is not known",
    "/{date}.csv, --from 2024 --to 2023, --from is later",
    "/, --sym A, --match",
    "/, --from 2024, --match",
    "/, --match [, is not a glob",
    "/, --header hunter2, a header is malformed",
    "/, --header Host:hunter2, a header is malformed"
  })
  void badUsageIsRefusedBeforeAnyRequest(String path, String flags, String message) {
    Run run = wick("fetch", flags, site.url(path), dir);

    run.failed(Main.BAD_USAGE, message);
    assertThat(run.err()).doesNotContain("hunter2");
    assertThat(site.requests()).isEmpty();
  }

  @Test
  void aFileThatAnotherProcessIsFetchingIsWaitedFor() throws IOException, InterruptedException {
    byte[] bytes = TICK.repeat(1000).getBytes(UTF_8);
    site.put("/A.csv", bytes).next("/A.csv", Site.stall(bytes, 5000, 1000));
    List<String> command =
        Run.words(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-cp",
            Path.of(System.getProperty("java.class.path")),
            "wick.cli.Main fetch --sym A",
            site.url("/{sym}.csv"),
            dir);
    Process other = new ProcessBuilder(command).start();
    while (site.requests().isEmpty() && other.isAlive()) {
      Site.pause(10);
    }

    assertThat(wick("fetch --sym A", site.url("/{sym}.csv"), dir).result())
        .endsWith("1 unchanged.\n");
    assertThat(other.waitFor()).isZero();
    assertThat(dir.resolve("A.csv")).hasBinaryContent(bytes);
  }
}
