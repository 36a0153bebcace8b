package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// `wick table`, and queries on a table with two versions: ACME's May, and then ZINC's June.
class TableCommandTest extends WithStore {
  private static final String MAY = days(1, 1, 2) + days(2, 3);
  private static final String JUNE = "2024-06-01T00:00:00Z,ZINC,7,2\n";

  @BeforeEach
  void loadTwoMonths() {
    load(HEADER + MAY).result();
    load(HEADER + JUNE).result();
  }

  @Test
  void lastGivesEachSymbolsTickAtOrBeforeTheTime() {
    assertThat(ticks("--last").result()).isEqualTo(HEADER + days(2, 3) + JUNE);
    assertThat(ticks("--last --to", noon(2)).result()).isEqualTo(HEADER + days(1, 2));
    assertThat(ticks("--last --before", noon(2)).result()).isEqualTo(HEADER + days(1, 1));
    assertThat(ticks("--last --where price=1").result()).isEqualTo(HEADER + days(1, 2));
    assertThat(ticks("--last --to 2020-01-01").rows()).isEmpty();
  }

  @Test
  void asOfTakesAVersionOrATimeFromTheHistory() {
    List<String> times = stored("table history t").column("time");
    stored("table drop t").result();

    assertThat(ticks("--as-of 1").result()).isEqualTo(HEADER + MAY);
    assertThat(ticks("--as-of", times.getFirst()).result()).isEqualTo(HEADER + MAY);
    assertThat(bars("--every 1mo --as-of " + times.getLast()).rows()).hasSize(2);
    ticks("--as-of 9").refused("no version 9");
    ticks("--as-of 2001-01-01").refused("did not exist at 2001-01-01");
  }

  @Test
  void explainShowsWhatWasSkipped() {
    assertThat(ticks("--explain --from 2024-06").err()).contains("1 of 2 partitions");
    assertThat(ticks("--explain --sym ACME").err()).contains("1 of 2 files");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--every 1d",
        "--every 1h --tz Asia/Kathmandu",
        "--every 7m --label end --order time --limit 9",
        "--every 1h --from 2024-05-14T10:30:30 --to 2024-05-14T13:00:01",
        "--every 1h --session 10:15-12:00 --fill previous",
        "--every 1h --where size>=50",
        "--every 1h --price size --size price"
      })
  void summariesGiveTheBarsThatTheFileGives(String flags) {
    Path file = file("many.csv", HEADER + trades("A", 20_000) + trades("B", 9_000));
    stored("load many", file).result();

    assertThat(stored("bars --table many", flags).result())
        .isEqualTo(wick("bars", file, flags).result());
    assertThat(stored("bars --table many --every 1h --explain").err()).contains("summar");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ticks --table t a.csv                        | --table
          ticks --table t --input-tz UTC               | wick load
          ticks a.csv --as-of 1                        | --table
          ticks --table t --as-of soon                 | --as-of
          ticks --table t --as-of 99999999999999999999 | --as-of
          ticks --table t --where cost=1               | cost
          bars --table t --every 1d --last             | --last
          load t                                       | load
          load t a.csv --append --replace              | --replace
          load t a.csv --from 2024-05-01               | --from
          load /t a.csv                                | BUCKET/TABLE
          table delete t                               | --all
          table delete t --all --sym ACME              | --all
          table delete t --where cost=1                | cost
          table set t                                  | nothing to set
          table set t --price sym                      | numbers
          table restore t last                         | version
          table create u time                          | NAME:TYPE
          table create u a:text A:text                 | twice
          """)
  void misuseIsExplainedAndChangesNothing(String command, String explanation) {
    stored(command).failed(2, explanation);

    assertThat(stored("table list").column("version")).containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--sym=", "--sym=,", "--where=", "--from=", "--before="})
  void aDeleteWhoseSelectionIsEmptyRemovesNothing(String unsetVariable) {
    assertThat(stored("table delete t", unsetVariable).status()).isEqualTo(2);

    assertThat(ticks().result()).isEqualTo(HEADER + MAY + JUNE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"show", "history", "drop", "restore", "compact", "verify"})
  void aMistypedTableIsNamedWithThoseThatExist(String command) {
    stored("table", command, "tt").refused("no table \"tt\"");
  }

  @Test
  void listAndShowDescribeTheTable() {
    assertThat(stored("table list").rows())
        .singleElement()
        .asString()
        .matches("t,4,\\d+," + noon(1) + ",2024-06-01T00:00:00Z,2");
    assertThat(stored("table show t").result())
        .contains("4, of 2 symbols", noon(1) + " to 2024-06-01T00:00:00Z", "ZINC");
    assertThat(stored("table show t --as-of 1").result()).doesNotContain("ZINC");
  }

  @Test
  void createMakesAnEmptyTableAndNeverOverwritesOne() {
    stored("table create u time:time,sym:symbol,price:double").result();

    assertThat(stored("ticks --table u").result()).isEqualTo("time,sym,price\n");
    assertThat(stored("bars --table u --every 1d").rows()).isEmpty();
    stored("table create t time:time sym:symbol").refused("already");
  }

  @Test
  void aTableCreatedWithNoColumnsTakesThoseOfItsFirstLoad() {
    stored("table create u --partition-by year").result();

    stored("load u", file("a.csv", HEADER + MAY)).result();

    assertThat(stored("ticks --table u").result()).isEqualTo(HEADER + MAY);
    assertThat(store().resolve("tables/default/u/year=2024")).isNotEmptyDirectory();
  }

  @Test
  void setChangesRolesAndPartitionsAndKeepsTheRows() throws IOException {
    stored("table set t --price size --partition-by date").result();

    assertThat(bars("--every 1mo").column("close")).containsExactly("1", "2");
    assertThat(publicFiles()).hasSize(4).allMatch(file -> file.toString().contains("/date="));
    assertThat(ticks().result()).isEqualTo(HEADER + MAY + JUNE);
  }

  @Test
  void aKeyThatWouldLoseRowsIsRefused() {
    load(HEADER + days(9, 1)).result();

    stored("table set t --key time").refused("key");

    assertThat(ticks().rows()).hasSize(5);
  }

  @ParameterizedTest
  @CsvSource({
    "--sym ZINC, 1 1 2",
    "--from 2024-05-02 --to 2024-05-03, 1 7",
    "--where price=1, 2 7",
    "--sym ACME --before 2024-05-03 --tz Pacific/Kiritimati, 1 2 7"
  })
  void deleteRemovesWhatItSelectsAndRestoreBringsItBack(String selection, String pricesLeft) {
    stored("table delete t", selection).result();
    assertThat(ticks().column("price")).containsExactly(pricesLeft.split(" ", -1));

    stored("table restore t").result();
    assertThat(ticks().result()).isEqualTo(HEADER + MAY + JUNE);
    assertThat(stored("table history t").column("action"))
        .containsExactly("load", "load", "delete", "restore");
  }

  @Test
  void restoreUndoesOneChangeAndKeepsLaterWrites() {
    load(HEADER + days(5, 1, 3), "--replace").result();
    load("time,sym,price,size,side\n" + noon(4) + ",ACME,6,1,buy\n").result();
    stored("table compact t").result();

    stored("table restore t 3").result();

    assertThat(ticks("--columns time,sym,price,size").result())
        .isEqualTo(HEADER + MAY + days(6, 4) + JUNE);
    stored("table restore t 3").refused("3");
  }

  @Test
  void restoreDoesNotDoubleRowsThatWereLoadedAgain() {
    stored("table delete t --sym ACME").result();
    load(HEADER + MAY).result();

    stored("table restore t").result();

    assertThat(ticks().result()).isEqualTo(HEADER + MAY + JUNE);
  }

  @Test
  void aTableWithNoRowsLeftKeepsOneFile() throws IOException {
    stored("table delete t --all").result();

    assertThat(ticks().result()).isEqualTo(HEADER);
    assertThat(publicFiles()).hasSize(1);
  }

  @Test
  void aDroppedTableIsGoneUntilItIsRestored() {
    stored("table drop t").result();
    assertThat(stored("table list").rows()).isEmpty();
    assertThat(store().resolve("tables/default/t")).doesNotExist();
    ticks().refused("dropped", "wick table restore t 3");

    stored("table restore t 3").result();
    assertThat(ticks().result()).isEqualTo(HEADER + MAY + JUNE);
  }

  @Test
  void restoreDoesNotMixADroppedTablesTradesIntoQuotes() {
    stored("table drop t").result();
    load("time,sym,bid,ask\n" + noon(1) + ",EURUSD,1,2\n").result();

    stored("table restore t").refused("another kind");
  }

  @Test
  void addingADayRewritesNothingAndCompactMergesIt() throws IOException {
    List<Path> before = publicFiles();
    load(HEADER + days(3, 4)).result();
    assertThat(publicFiles()).hasSize(3).containsAll(before);

    stored("table compact t").result();

    assertThat(publicFiles()).hasSize(2);
    assertThat(ticks().result()).isEqualTo(HEADER + MAY + days(3, 4) + JUNE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"catalog.db", "tables/default/t/out.csv"})
  void aQueryDoesNotWriteAmongTheStoresOwnFiles(String output) {
    ticks("--format csv -o", store().resolve(output)).failed(2, "store");

    assertThat(stored("table verify").result()).isEqualTo("t is sound.\n");
  }
}
