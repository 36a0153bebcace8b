package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What a table can hold, and how it makes room for what later files bring.
class TableColumnsTest extends WithStore {
  private static final String BARS = "time,sym,open,high,low,close,volume\n";

  /// Bars from 10:00 on, `step` minutes apart.
  private static String minutes(int step, int count, int close) {
    return BARS
        + lines(
            count,
            bar ->
                Instant.ofEpochSecond(1_715_680_800 + 60L * step * bar)
                    + ",A,2,9,1,"
                    + close
                    + ",10");
  }

  @Test
  void aLaterBarReplacesTheOneAtItsTimeAndBarsRollUp() {
    load(minutes(1, 10, 3)).result();
    load(minutes(1, 5, 4)).result();

    assertThat(bars("--every 5m --columns time,open,close,volume").rows())
        .containsExactly("2024-05-14T10:00:00Z,2,4,50", "2024-05-14T10:05:00Z,2,3,50");
    assertThat(stored("table show t").result()).contains("bars of 1m");
    assertThat(bars("--every 90s").status()).isNotZero();
  }

  @Test
  void barsOfAnotherLengthAndTicksAreRefusedByATableOfBars() {
    load(minutes(5, 30, 3)).result();

    load(minutes(1, 30, 3)).refused("1m", "5m");
    load(minutes(60, 30, 3)).refused("1h", "5m");
    load(HEADER + days(1, 1)).refused("holds ticks", "holds bars");
  }

  @Test
  void barsLabelledByTheirEndRollUpIntoTheBarThatHoldsThem() {
    load(minutes(1, 6, 3), "--input-label end").result();

    assertThat(bars("--every 5m --columns time,volume").rows())
        .containsExactly("2024-05-14T09:55:00Z,10", "2024-05-14T10:00:00Z,50");
    load(minutes(1, 6, 3), "--input-label start").refused("start", "end");
  }

  @Test
  void aFileWithNoTimesIsAReferenceTable() {
    String text = "sym,name,lot\n0700,Tencent,100\nACME,\"Acme, Inc.\",\n";

    assertThat(load(text).err()).contains("reference table");
    assertThat(load(text).result()).contains("Already had 2 rows");

    assertThat(ticks().result()).isEqualTo(text);
    assertThat(ticks("--where lot>=100").column("name")).containsExactly("Tencent");
    assertThat(bars("--every 1d").err()).contains("reference table");
    load(HEADER + days(1, 1)).refused("reference table");
  }

  @Test
  void aReferenceTableWithNoSymbolKeepsItsOrderAndTakesAKey() {
    load("mic,country\nXNYS,US\nXHKG,HK\n", "--key mic").result();
    load("mic,country\nXHKG,CN\nXLON,GB\n").result();

    assertThat(ticks().result()).isEqualTo("mic,country\nXNYS,US\nXHKG,CN\nXLON,GB\n");
  }

  @Test
  void aReferenceTableWithDecimalCommasHasThousandsPoints() {
    load("sym;lot;tick\nACME;1.000;0,01\nZINC;100;0,05\n").result();

    assertThat(ticks().rows()).containsExactly("ACME,1000,0.01", "ZINC,100,0.05");
  }

  @Test
  void stampTimeGivesRowsThePresentTime() {
    Instant start = Instant.now().minusMillis(1);

    load("sym,price\nACME,1\nZINC,2\n", "--stamp-time").result();

    assertThat(ticks().column("time"))
        .hasSize(2)
        .allSatisfy(time -> assertThat(Instant.parse(time)).isBetween(start, Instant.now()));
  }

  @Test
  void aNewColumnIsEmptyInEarlierRowsAndAMissingOneInLaterRows() {
    load(HEADER + days(1, 1)).result();
    load("time,sym,price,side\n" + noon(2) + ",ACME,2,buy\n").result();

    assertThat(ticks().result().lines())
        .containsExactly(
            "time,sym,price,size,side", noon(1) + ",ACME,1,1,", noon(2) + ",ACME,2,,buy");
    assertThat(load(HEADER + days(1, 1)).result()).contains("Already had 1 row");
  }

  @ParameterizedTest
  @CsvSource({
    "7, 1.5",
    "1.5, 7",
    "7, x7",
    "x7, 007",
    "7, 007",
    "'', x",
    "'', true",
    "'', 2024-01-01T00:00:00Z",
    "2024-01-01T00:00:00Z, soon",
    "9007199254740993, 9223372036854775807",
    "7, 18446744073709551615"
  })
  void aColumnWidensAndEveryValueComesBackAsWritten(String first, String second) {
    String header = "time,sym,price,note\n";
    String early = noon(1) + ",ACME,1," + first + "\n";
    String late = noon(2) + ",ACME,1," + second + "\n";

    load(header + early).result();
    load(header + late).result();

    assertThat(ticks().result()).isEqualTo(header + early + late);
    assertThat(load(header + early).result()).contains("Already had 1 row");
  }

  @ParameterizedTest
  @CsvSource({"9007199254740993, 1.5", "1.5, 9007199254740993"})
  void aLargeIdAmongFractionsIsKeptOrRefusedButNeverRounded(String first, String second) {
    load("time,sym,price,id\n" + noon(1) + ",ACME,1," + first + "\n").result();

    Run run = load("time,sym,price,id\n" + noon(2) + ",ACME,1," + second + "\n");

    if (run.status() == 0) {
      assertThat(ticks().column("id")).containsExactly(first, second);
    } else {
      run.refused("9007199254740993");
    }
  }

  @Test
  void codesAmongDecimalNumbersKeepTheirDigitsEvenFarIntoAFile() {
    load("time,sym,price,ref\n"
            + lines(5_000, row -> noon(1) + ",ACME,1," + row + ".5")
            + noon(2)
            + ",ACME,1,0700\n")
        .result();

    assertThat(ticks().column("ref")).startsWith("0.5").endsWith("0700");
  }

  @Test
  void decimalNumbersNeverBecomeTextSoTheirFilesStayKnown() {
    String early = "time,sym,price,note\n" + noon(1) + ",ACME,1,1.50\n";
    load(early).result();
    load("time,sym,price,note\n" + noon(2) + ",ACME,1,n/v\n").refused("n/v", "is not a number");

    assertThat(load(early).result()).contains("Already had 1 row");
  }

  @Test
  void finerTimesAreKeptToTheNanosecond() {
    String fine = "2024-06-01T00:00:00.000000001Z,ACME,2,1\n";
    load(HEADER + days(1, 1)).result();
    load(HEADER + fine).result();

    assertThat(ticks().result()).isEqualTo(HEADER + days(1, 1) + fine);
    assertThat(stored("table show t").result()).contains("time in nanoseconds");
    assertThat(ticks("--as-of 1").result()).isEqualTo(HEADER + days(1, 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"month", "date", "year", "none", "sym"})
  void timesAtEitherEndOfTheRangeFitEveryPartitioning(String partitioning) {
    String text =
        HEADER
            + "1678-01-01T00:00:00Z,A,1,1\n1969-12-31T23:59:59.999Z,A,2,1\n"
            + "1970-01-01T00:00:00Z,A,3,1\n2261-12-31T23:59:59.999Z,A,4,1\n";

    load(text, "--partition-by", partitioning).result();

    assertThat(ticks().result()).isEqualTo(text);
    assertThat(ticks("--last --to 1969-12-31").column("price")).containsExactly("2");
    assertThat(bars("--every 1d").column("close")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void anArchiveBackfillsATableThatHasAFeedsOwnNames() throws IOException {
    stored("table create t time:time symbol:symbol Last:double volume:double").result();

    load(HEADER + days(5, 1, 2)).result();
    load("time,symbol,Last,volume\n" + days(5, 2, 3)).result();

    assertThat(stored("table show t").result())
        .containsPattern("symbol +symbol +symbol\nLast +double +price\nvolume +double +size\n");
    assertThat(ticks().rows()).isEqualTo(days(5, 1, 2, 3).lines().toList());
    assertThat(bars("--every 1mo --columns sym,close,volume").rows()).containsExactly("ACME,5,3");
    assertThat(ticks("--where Last=5").rows()).hasSize(3);
  }

  @Test
  void aDeclaredIntegerRefusesAFraction() {
    stored("table create t time:time sym:symbol price:double lot:integer").result();

    load("time,sym,price,lot\n" + days(1, 1) + noon(2) + ",ACME,1,0.5\n").refused("0.5", "lot");
  }

  static Stream<String> oddNames() {
    return Stream.of(
        "EUR/USD",
        "..",
        ".",
        "../../up",
        "0700",
        "_x",
        "a b",
        "a%2Fb",
        "a=b",
        "Café日本",
        "null",
        "x".repeat(240),
        "日".repeat(80));
  }

  @ParameterizedTest
  @MethodSource("oddNames")
  void anyNameServesAsTableSymbolAndPartition(String name) throws IOException {
    String text = "time,sym,price,desk\n" + noon(1) + "," + name + ",1," + name + "\n";
    Path file = file("a.csv", text + noon(1) + ",~,2,~\n");

    stored("load", word(name), file, "--partition-by desk").result();

    assertThat(stored("table list").column("table")).containsExactly(name);
    assertThat(stored("ticks --table", word(name), "--limit 1 --sym", word(name)).result())
        .isEqualTo(text);
    assertThat(stored("ticks --table", word(name), "--where", word("desk='" + name + "'")).result())
        .isEqualTo(text);
    assertThat(dir.toFile().list()).containsExactlyInAnyOrder("a.csv", "store");
    assertThat(filesIn(store().resolve("tables")))
        .hasSize(2)
        .allSatisfy(part ->
            assertThat(store().relativize(part).toString()).matches("tables(/[^._/][^/]*){4}"));
  }

  @Test
  void aFoldersKeyIsNeverAColumnsName() throws IOException {
    load(HEADER + days(1, 1)).result();

    load("time,sym,price,month\n" + noon(2) + ",ACME,1,Z24\n").result();

    assertThat(ticks("--where month=Z24").rows()).hasSize(1);
    assertThat(publicFiles()).noneMatch(file -> file.toString().contains("/month="));
  }

  @Test
  void aPartitionColumnMustBeConstantForEachSymbol() {
    load(HEADER + days(1, 1), "--set desk=X --partition-by desk").result();

    load(HEADER + days(1, 2), "--set desk=Y").refused("desk", "ACME");
  }
}
