package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import wick.read.layout.Layouts;

class LayoutsTest extends WithFolder {
  record Case(String layout, String path, String content, String ticks) {
    @Override
    public String toString() {
      return path;
    }
  }

  static List<Case> cases() throws IOException {
    try (InputStream in = LayoutsTest.class.getResourceAsStream("layouts.txt")) {
      return Pattern.compile("== (\\S+) (.+)\n((?:.+\n)+?)--\n((?:.+\n)+)")
          .matcher(new String(in.readAllBytes(), UTF_8))
          .results()
          .map(found -> new Case(found.group(1), found.group(2), found.group(3), found.group(4)))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachLayoutIsKnownAndReadWithNoFlags(Case example) {
    Path file = file(example.path(), example.content());

    assertThat(wick("ticks", file).result()).isEqualTo(example.ticks());
    assertThat(wick("inspect", file).result())
        .containsPattern("layout +" + example.layout().replace("none", "no vendor's") + " ");
  }

  @Test
  void everyLayoutHasACase() throws IOException {
    assertThat(cases().stream().map(example -> example.layout().replace("none", "csv")))
        .containsAll(Layouts.names());
  }

  @Test
  void ninjaTradersBarsAreLabelledByTheirEnd() {
    Path file =
        file("ES 06-24.txt", "20240514 135900;10;12;9;11;5\n20240514 140000;11;13;10;12;7\n");

    assertThat(wick("bars", file, "--every 1h").rows())
        .containsExactly("2024-05-14T13:00:00Z,ES 06-24,10,13,9,12,12,,");
  }

  @Test
  void fxcmIsReadAsUtf16WithAMarkOrWithTheFlagThatTheMessageNames() {
    String text = "DateTime,Bid,Ask\r\n05/03/2024 13:45:07.120,1.1,1.2\r\n";
    Path marked =
        file("EURUSD/2024/18.csv.gz", Packing.GZIP.pack(("\uFEFF" + text).getBytes(UTF_16LE)));
    Path bare = file("EURUSD/2024/19.csv.gz", Packing.GZIP.pack(text.getBytes(UTF_16LE)));

    assertThat(wick("ticks", marked).rows())
        .containsExactly("2024-05-03T13:45:07.120Z,EURUSD,1.1,1.2");
    wick("ticks", bare).refused("--encoding UTF-16LE");
    assertThat(wick("ticks", bare, "--encoding UTF-16LE").result())
        .isEqualTo(wick("ticks", marked).result());
  }

  @Test
  void aMonthsFileIsNotTakenForFxcmsWeek() {
    Path file = file("EURUSD/2024/03.csv", "DateTime,Bid,Ask\n05/03/2024 13:45:07,1.1,1.2\n");

    wick("ticks", file).refused("--time-format dmy");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BTCUSD.csv | 171569430%d,%d00,61000.5
          BTCUSD.csv | 171569430%d000,%d,61000.5
          ticks.txt  | 20240514 13450%d;%d00;5250
          ticks.txt  | 20240514 13450%d;5250.25;%d;5250;5250.5;1
          fx.csv     | EUR/USD,20240514 13:45:0%d.000,1.0819%d,1.0810
          """)
  void rowsThatOnlyResembleAVendorsAreRefused(String name, String row) {
    Path file =
        file(
            name,
            lines(8, n -> row.replaceFirst("%d", "" + n).replace("%d", n % 2 == 0 ? "1" : "7")));

    wick("ticks", file).refused("--input-columns");
  }

  @Test
  void inputFormatNamesTheLayoutOfARenamedFile() {
    Path file = file("coin.csv", "1715694307,57000.1,0.002\n");

    assertThat(wick("ticks", file, "--input-format kraken").rows())
        .containsExactly("2024-05-14T13:45:07Z,coin,57000.1,0.002");
    wick("ticks", file, "--input-format truefx").refused("3 cells", "sym,time,bid,ask");
  }

  @Test
  void inspectGivesEachDecisionWithItsReason() {
    Path file = file("ACME_2024-05-14.csv", "Report\nTs;Last;Qty\n14.05.2024 13:45:07;50,02;100\n");

    assertThat(wick("inspect", file).result().replaceAll(" +", " "))
        .contains(
            "separator semicolon",
            "header line 2",
            "title 1 row passed over",
            "dates day first",
            "zone UTC the times name none; --input-tz changes this",
            "decimal mark comma",
            "column 2 price it is headed \"Last\"",
            "sym ACME its path",
            "holds trades");
  }

  @Test
  void inspectGoesOnPastAFileThatItCannotRead() {
    file("a.csv", "1715694307,50.02,100\n");
    file("b.csv", HEADER + trades("ACME", 2));

    Run run = wick("inspect", dir);

    assertThat(run.status()).isEqualTo(Main.FAILURE);
    assertThat(run.err()).contains("a.csv", "--input-columns");
    assertThat(run.out()).contains("b.csv");
  }
}
