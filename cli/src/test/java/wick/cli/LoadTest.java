package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What `wick load` does with bad, repeated and corrected rows.
class LoadTest extends WithStore {
  private static final String BAD = noon(9) + ",ACME,oops,1\n";
  private static final String TRADES = "7,1.5,2,3,1715680800000,true,true\n";
  private static final String AGG_TRADES = "3,1.5,2,7,7,1715680800000,true,true\n";

  @Test
  void aBadRowInAnyFileLeavesTheTableAsItWas() throws IOException {
    load(HEADER + days(1, 1)).result();
    List<Path> before = filesIn(store().resolve("data"));
    Path good = file("good.csv", HEADER + days(2, 2));
    Path bad = file("bad.csv", HEADER + trades("ZINC", 5_000) + BAD);

    stored("load t", good, bad).refused("bad.csv:5002", "oops");

    assertThat(ticks().result()).isEqualTo(HEADER + days(1, 1));
    assertThat(stored("table history t").rows()).hasSize(1);
    assertThat(filesIn(store().resolve("data"))).isEqualTo(before);
  }

  @Test
  void aFirstLoadThatFailsMakesNoTable() {
    load(HEADER + trades("ACME", 5_000) + BAD).refused("oops");

    assertThat(stored("table list").rows()).isEmpty();
    assertThat(store().resolve("tables/default/t")).doesNotExist();
  }

  @Test
  void skippedRowsAreCountedAndKept() {
    Path rejects = dir.resolve("rejects.csv");

    Run run = load(HEADER + days(1, 1, 2, 3) + BAD, "--skip-bad-rows --rejects", rejects);

    assertThat(run.err()).contains("Skipped 1 bad row");
    assertThat(rejects).content().contains("oops");
    assertThat(ticks().result()).isEqualTo(HEADER + days(1, 1, 2, 3));
  }

  @Test
  void commitEachFileKeepsTheFilesBeforeAFailureAndResumes() {
    file("all/1.csv", HEADER + days(1, 1));
    file("all/2.csv", HEADER + days(1, 2, 3, 4) + BAD);

    stored("load t --commit-each-file", dir.resolve("all")).refused("2.csv", "keeps the 1 file");
    assertThat(ticks().result()).isEqualTo(HEADER + days(1, 1));

    file("all/2.csv", HEADER + days(1, 2, 3, 4));
    assertThat(stored("load t --commit-each-file", dir.resolve("all")).result())
        .contains("Added 3 rows", "Already had 1 row");
  }

  @Test
  void appendKeepsRepeats() {
    load(HEADER + days(1, 1, 2)).result();
    load(HEADER + days(1, 2, 3), "--append").result();

    assertThat(ticks().result()).isEqualTo(HEADER + days(1, 1, 2, 2, 3));
  }

  @Test
  void tiesKeepTheOrderOfTheLoadsAlsoOnceCompacted() {
    for (int price : new int[] {3, 1, 2}) {
      load(HEADER + days(price, 1)).result();
    }
    assertThat(ticks().column("price")).containsExactly("3", "1", "2");

    stored("table compact t").result();

    assertThat(ticks().column("price")).containsExactly("3", "1", "2");
  }

  @Test
  void aLaterRowReplacesTheOneWithItsKeyAndColumnsItLeavesOutSurvive() {
    String at = noon(1) + ",ACME,";
    load("time,sym,id,price,size,side\n" + at + "1,10,5,buy\n" + at + "2,11,6,sell\n", "--key id")
        .result();

    assertThat(load("time,sym,id,price\n" + at + "1,12\n").result()).contains("Put 1 row");

    assertThat(ticks("--columns id,price,size,side").rows())
        .containsExactly("1,12,5,buy", "2,11,6,sell");
    assertThat(bars("--every 1d --columns open,volume,count").rows()).containsExactly("12,11,2");
  }

  @Test
  void aKeyedFileMayCorrectAColumnWithoutRepeatingThePrice() {
    load("time,sym,id,price,size\n" + noon(1) + ",ACME,1,10,5\n", "--key id").result();

    load("time,sym,id,size\n" + noon(1) + ",ACME,1,7\n").result();

    assertThat(ticks("--columns price,size").rows()).containsExactly("10,7");
  }

  @Test
  void aFileWithoutTheKeyIsRefused() {
    load(HEADER + days(1, 1), "--key id").failed(2, "--key", "id");
    load("time,sym,id,price\n" + noon(1) + ",ACME,1,10\n", "--key id").result();

    load(HEADER + days(1, 2)).refused("\"id\"", "key");
  }

  @Test
  void aRowWithAnEmptyKeyIsRefused() {
    String at = noon(1) + ",ACME,";

    load("time,sym,id,price\n" + at + "1,9\n" + at + ",10\n", "--key id").refused("has no id");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--replace", "--replace --commit-each-file"})
  void replaceSwapsEachFilesSpanAndKeepsTheGapAndOtherSymbols(String flags) {
    String other = noon(2) + ",ZINC,1,1\n";
    load(HEADER + days(1, 1, 2, 3, 4, 5, 6, 7, 8, 9) + other).result();
    Path early = file("early.csv", HEADER + days(2, 2, 4));
    Path late = file("late.csv", HEADER + days(2, 6, 8));

    stored("load t", early, late, flags).result();

    assertThat(ticks().result())
        .isEqualTo(
            HEADER + days(1, 1) + days(2, 2, 4) + days(1, 5) + days(2, 6, 8) + days(1, 9) + other);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--replace", "--replace --commit-each-file"})
  void filesThatReplaceTogetherDoNotReplaceEachOther(String flags) {
    load(HEADER + days(1, 1, 2, 3, 4)).result();
    Path odd = file("odd.csv", HEADER + days(2, 1, 3));
    Path even = file("even.csv", HEADER + days(2, 2, 3, 4));

    stored("load t", odd, even, flags).result();

    assertThat(ticks().result()).isEqualTo(HEADER + days(2, 1, 2, 3, 4));
  }

  @Test
  void replaceWithByLeavesOtherVenuesAlone() {
    load(HEADER + days(1, 1, 2, 3), "--set venue=X").result();
    load(HEADER + days(2, 1, 2, 3), "--set venue=Y --by venue,sym").result();

    load(HEADER + days(3, 1, 3), "--set venue=Y --by venue,sym --replace").result();

    assertThat(ticks("--where venue=X").column("price")).containsExactly("1", "1", "1");
    assertThat(ticks("--where venue=Y").column("price")).containsExactly("3", "3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          layout   | --by layout,sym   | 1 1
          layout   | --replace         | 1
          layout   | --append          | 2
          market   | --by market,sym   | 1 1
          market   | --replace         | 1
          market   | --append          | 2
          exchange | --by exchange,sym | 1 1
          exchange | --replace         | 1
          exchange | --append          | 2
          """)
  void aSecondViewIsRefusedUntilAFlagSaysWhatIsMeant(String differs, String flag, String counts) {
    List<Path> views = views(differs);
    stored("load t", views.getFirst()).result();

    stored("load t", views.getLast()).refused("--by " + differs + ",sym", "--replace", "--append");
    stored("load t", views.getLast(), flag).result();

    assertThat(bars("--every 1d").column("count")).containsExactly(counts.split(" ", -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"layout", "market", "exchange"})
  void viewsThatAreKeptApartAreStillLoadedOnlyOnce(String differs) {
    List<Path> views = views(differs);
    stored("load t", views.getFirst()).result();
    stored("load t", views.getLast(), "--by " + differs + ",sym").result();

    views.forEach(view -> stored("load t", view).result());

    assertThat(ticks().rows()).hasSize(2);
    assertThat(ticks().column(differs)).doesNotHaveDuplicates();
  }

  private List<Path> views(String differs) {
    String trades = "/daily/trades/AB/AB-trades-2024-05-14.csv";
    String tardis =
        """
        exchange,symbol,timestamp,local_timestamp,id,side,price,amount
        @,AB,1715680800000000,1715680800000100,7,buy,1.5,2
        """;
    return switch (differs) {
      case "layout" ->
          List.of(
              file("AB-trades-2024-05-14.csv", TRADES),
              file("AB-aggTrades-2024-05-14.csv", AGG_TRADES));
      case "market" ->
          List.of(
              file("data/spot" + trades, TRADES),
              file("data/futures/um" + trades, "9,1.6,2,3.2,1715680800000,true\n"));
      default ->
          List.of(
              file("a.csv", tardis.replace("@", "bitmex")),
              file("b.csv", tardis.replace("@", "deribit")));
    };
  }

  @Test
  void standardInputLoadsLikeAFile() {
    String text = HEADER + trades("ACME", 20_000);

    for (String said : List.of("Added 20,000 rows", "Already had 20,000 rows")) {
      assertThat(Run.withInput(text.getBytes(UTF_8), "load t - --store", store()).result())
          .contains(said);
    }

    assertThat(ticks().result()).isEqualTo(text);
  }

  @Test
  void aFileWithNoRowsChangesNothing() {
    load(HEADER + days(1, 1)).result();

    assertThat(load(HEADER, "--replace").result()).contains("Nothing has changed");
  }
}
