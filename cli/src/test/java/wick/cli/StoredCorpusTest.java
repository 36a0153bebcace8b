package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import wick.fetch.Site;

/// Real vendors' files, through the store.
class StoredCorpusTest extends WithStore {
  @AutoClose private final Site site = new Site();

  static List<Path> corpus() throws IOException {
    return filesIn(Shared.file("corpus")).stream()
        .filter(file -> !file.toString().matches(".*\\.(md|html)"))
        .toList();
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("corpus")
  void aTableAnswersAsItsFileDoesHoweverOftenItIsLoaded(Path file) {
    stored("load t", file).result();
    assertThat(stored("load t", file).result()).contains("Nothing has changed");

    for (String query : List.of("ticks", "bars --every 1h")) {
      assertThat(stored(query, "--table t").result()).isEqualTo(wick(query, file).result());
    }
  }

  @Test
  void bitcoinchartsListingBecomesATablePartitionedByCurrency() throws IOException {
    Path dollars = Shared.file("corpus/bitcoincharts/bcmMBUSD.csv.gz");
    site.put("/v1/csv/", Files.readAllBytes(Shared.file("corpus/bitcoincharts/csv_index.html")));
    List<String> names = wick("fetch --list", site.url("/v1/csv/")).column("file");
    // A trade on 16, 17, 23 and 24 June 2013.
    byte[] trades =
        Packing.GZIP.pack(
            "1371427199,99,1\n1371427200,100,2\n1372031999,101,3\n1372032000,102,4\n");
    names.forEach(name -> site.put("/" + name, trades));
    site.put("/v1/csv/bcmMBUSD.csv.gz", Files.readAllBytes(dollars));
    long markets = names.stream().filter(name -> name.endsWith("USD.csv.gz")).count() - 1;

    stored("load btc", site.url("/v1/csv/"), "--partition-by currency").result();
    Run week =
        stored(
            "ticks --table btc --where currency=USD --from 2013-06-17 --to 2013-06-23 --explain");

    assertThat(week.column("currency")).hasSize((int) (2 * markets)).containsOnly("USD");
    assertThat(week.column("price")).containsOnly("100", "101");
    assertThat(week.err()).containsPattern("Read 1 of \\d\\d partitions");
    assertThat(store().resolve("tables/default/btc/part=currency-USD")).isNotEmptyDirectory();
    assertThat(stored("ticks --table btc --sym bcmMBUSD").result())
        .isEqualTo(wick("ticks", dollars).result());

    site.requests().clear();
    assertThat(stored("load btc", site.url("/v1/csv/"), "--partition-by currency").result())
        .contains("Nothing has changed");
    assertThat(site.requests())
        .filteredOn(request -> request.link().getPath().endsWith(".gz"))
        .allMatch(request -> request.header("If-None-Match") != null);
  }

  @Test
  void aDownloadThatHasGrownAddsOnlyItsNewRows() {
    site.put("/a.csv", HEADER + days(1, 1, 2));
    stored("load t", site.url("/a.csv")).result();
    site.put("/a.csv", HEADER + days(1, 1, 2, 3));

    assertThat(stored("load t", site.url("/a.csv")).result())
        .contains("Added 1 row", "Already had 2 rows");
  }
}
