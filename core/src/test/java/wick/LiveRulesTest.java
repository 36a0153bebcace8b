package wick;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wick.change.LoadOptions;
import wick.change.Settings;
import wick.change.Upkeep;
import wick.data.Field;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.Type;
import wick.live.Receipt;
import wick.live.Rule;
import wick.live.Write;
import wick.store.Backlog;
import wick.store.StoredFile;

/// What live writes make of a table: its roles, types and rows.
class LiveRulesTest extends WithLive {
  @Test
  void aResendIsStoredOnceAndCountedButTiedTradesAllStay() {
    for (int sends = 0; sends < 2; sends++) {
      write("1 sym=#A price=10 size=5i", "1 sym=#A price=11 size=2i", "1 sym=#A price=11 size=2i");
    }
    write("1 sym=#A price=12 size=2i");

    assertTicks("1 A 10.0 5", "1 A 11.0 2", "1 A 11.0 2", "1 A 12.0 2");
    assertThat(table().backlog()).isEqualTo(new Backlog(0, 0, 3));
  }

  @Test
  void linesWithNoFieldInCommonMakeOneRowAcrossRequestsAndFlushes() {
    write("1 symbol=#A Last=10", "1 symbol=#A Last=11");
    flush();
    write("1 symbol=#A Size=5i", "1 symbol=#A Size=7i");
    write("1 symbol=#A Last=10", "1 symbol=#A Last=11");

    assertTicks("1 A 10.0 5", "1 A 11.0 7");
    assertThat(Points.show(store.table().bars("1m")))
        .containsExactly("0 A 10.0 11.0 10.0 11.0 12 10.5833333333333 2");
  }

  @Test
  void aTableOfBarsTakesTheLaterValues() {
    write("1 symbol=#A volume=3");
    write("1 symbol=#A open=10 high=12 low=9 close=11");
    flush();
    write("1 symbol=#A close=12");

    assertTicks("1 A 3.0 10.0 12.0 9.0 12.0");
    assertThatThrownBy(() -> store.table().bars("1h").run())
        .hasMessageContaining("how long they are");
  }

  @Test
  void rowsFromBeforeATableWasOfBarsStayWhereverAFlushFalls() {
    write("0 sym=#A volume=1");
    flush();
    store.disk.refuseFilesIn("data");
    write("1 sym=#A volume=2", "1 sym=#A volume=3");
    write("2 sym=#A close=10");
    store.disk.recover();

    assertTicks("0 A 1.0 null", "1 A 2.0 null", "1 A 3.0 null", "2 A null 10.0");
  }

  @Test
  void ticksThatCarryTheDaysHighAreNotBars() {
    write("1 symbol=#A last=10 high=12", "1 symbol=#A last=11 high=12");

    assertTicks("1 A 10.0 12.0", "1 A 11.0 12.0");
  }

  @Test
  void rolesFollowTheColumnsUntilTheyAreSet() {
    write("1 symbol=#A topic=#x Bid=9");
    assertThat(table().form().price()).isEqualTo("Bid");
    write("2 symbol=#A topic=#x Last=10 Size=1i");
    assertThat(List.of(table().form().symbol(), table().form().price(), table().form().size()))
        .containsExactly("symbol", "Last", "Size");

    store
        .table()
        .set(new Settings(null, "Bid", null, null, null, null, null, false, null, null, null));
    write("3 symbol=#A topic=#x Last=11 Size=2i Ask=12");

    assertThat(table().form().price()).isEqualTo("Bid");
    assertThat(ticks()).hasSize(3);
  }

  @Test
  void barsKeepEveryTagApartWhereNoneIsKnownAsTheSymbol() {
    write("1 base=#BTC quote=#USD price=10", "2 base=#BTC quote=#EUR price=9");

    assertThat(Points.show(store.table().bars("1m").columns("time", "sym", "quote", "close")))
        .containsExactly("0 BTC EUR 9.0", "0 BTC USD 10.0");
  }

  @Test
  void aWriteDoesNotPartTheBarsThatWereSetToMixATag() {
    write("1 s=#A side=#buy price=10", "2 s=#A side=#sell price=9");
    store
        .table()
        .set(
            new Settings(
                null, null, null, null, List.of("sym"), null, null, false, null, null, null));

    write("3 s=#A side=#buy price=11");

    assertThat(Points.show(store.table().bars("1m").columns("time", "sym", "open", "close")))
        .containsExactly("0 A 10.0 11.0");
  }

  @Test
  void aStrayLineWithNoSymbolDoesNotPartTheBars() {
    write("1 sym=#A side=#buy price=10", "2 sym=#A side=#sell price=9");
    write("3 side=#buy price=11");

    assertThat(table().definition().by()).containsExactly("sym");
  }

  @Test
  void aSymbolMayBeAFieldOrComeLater() {
    write("1 price=10");
    flush();
    write("2 ticker='A price=11", "3 price=12");

    assertTicks("1 null 10.0", "3 null 12.0", "2 A 11.0");
  }

  @Test
  void aColumnCalledSymNeedNotBeTheSymbol() {
    write("1 symbol=#A price=10");
    write("2 symbol=#A price=11 sym=3 other_sym='x");

    assertTicks("1 A 10.0 null null", "2 A 11.0 3.0 x");
  }

  @Test
  void aFieldKeepsItsFirstTypeAndTheOtherRowsAreStored() {
    write("1 sym=#A price=10 size=5i");

    Receipt receipt =
        write(
            "2 sym=#A price=10 size=5 fresh=1", "3 sym=#A price=11 size=6i", "4 sym=#A price=12i");

    assertThat(receipt)
        .isEqualTo(
            new Receipt(
                1,
                2,
                "field type conflict: input field \"size\" on measurement \"t\" is type float, already exists as type integer"));
    assertTicks("1 A 10.0 5", "3 A 11.0 6");
  }

  @ParameterizedTest
  @CsvSource({
    "1 sym=#A price=1 tie~order=1i, kept for Wick",
    "1 sym=#A price=1 wick~copy=1i, kept for Wick",
    "1 sym=#A price=1 size=9007199254740993i, would be rounded",
    "9223372036854 sym=#A price=1, 1678 to 2261"
  })
  void aRowThatCannotBeKeptMakesNoTable(String line, String reason) {
    assertThat(write(line).reason()).contains(reason);
    assertThat(store.table().exists()).isFalse();
  }

  @Test
  void otherRulesStoreAllOrNothing() {
    write("1 sym=#A price=10");

    assertThatThrownBy(
            () -> live.write(Points.of("t", Rule.APPEND, "2 sym=#A price=10", "3 sym=#A price='x")))
        .hasMessageContaining("row 2");
    assertTicks("1 A 10.0");
  }

  @Test
  void aLoadedTableRefusesOtherNamesForItsSymbolAndPrice() throws IOException {
    store.table().load(store.file("time,sym,price,size\n2024-01-02T00:00:00Z,A,10,1\n"));

    assertThat(write("1 symbol=#A price=10").reason()).contains("\"symbol\"", "\"sym\"");
    assertThat(write("1 sym=#A Last=10").reason()).contains("\"Last\"", "\"price\"");
    assertThat(write("1 sym=#A price=10i size=2i")).isEqualTo(new Receipt(1, 0, ""));
  }

  @Test
  void aLoadedTableTakesIntegersAndDecimalsForOneFieldInOneWrite() throws IOException {
    store.table().load(store.file("time,sym,price\n1970-01-01T00:00:00Z,A,9\n"));

    Receipt receipt =
        write("1 sym=#A price=10i", "2 sym=#A price=10.5", "3 sym=#A price=9007199254740993i");

    assertThat(receipt.reason()).contains("would be rounded");
    write("4 sym=#A price='none", "5 sym=#A price=11.5", "6 sym=#A price=12i");
    assertTicks("0 A 9.0", "1 A 10.0", "2 A 10.5", "5 A 11.5", "6 A 12.0");
  }

  @Test
  void anArchiveBackfillsALiveTableWithoutDoublingWhatIsStillUnflushed() throws IOException {
    write("1704153600000 symbol=#A Last=10 Size=1i");
    write("1704153601000 symbol=#A Last=11 Size=2i");

    try (Wick other = store.another()) {
      other
          .table(NAME)
          .load(
              store.file(
                  "time,sym,price,size\n2024-01-01T00:00:00Z,A,9,0.5\n2024-01-02T00:00:01Z,A,11,2\n"));
    }
    write("1704153602000 symbol=#A Last=12 Size=3i");

    assertTicks(
        "1704067200000 A 9.0 0.5",
        "1704153600000 A 10.0 1.0",
        "1704153601000 A 11.0 2.0",
        "1704153602000 A 12.0 3.0");
  }

  @Test
  void aDeclaredIntegerSizeStaysOneThroughLoadsAndBars() throws IOException {
    Schema columns =
        Schema.of(
            new Field("time", Type.TIME),
            new Field("sym", Type.SYMBOL),
            new Field("price", Type.DOUBLE),
            new Field("volume", Type.INTEGER));
    live.declare(NAME, columns, "time", "sym", false);
    write(
        IntStream.range(0, 100)
            .mapToObj(at -> at + " sym=#A price=2 volume=3i")
            .toArray(String[]::new));
    store.table().load(store.file("time,sym,price,size\n1970-01-01T00:00:01Z,A,2,4\n"));

    assertThat(ticks()).endsWith("99 A 2.0 3", "1000 A 2.0 4");
    try (Result bars = store.table().bars("1d").run()) {
      assertThat(bars.toList().getFirst().get("volume")).hasToString("304");
      assertThat(bars.explain()).contains("summaries");
    }
  }

  @Test
  void stampedTimesAreCutToTheTablesUnitAndAreNeverRepeats() {
    store.now = Instant.ofEpochSecond(1, 123_456_789);
    live.write(Points.of("fresh", Rule.POINTS, "now sym=#A price=1"));
    write("5 sym=#A price=1");
    write("now sym=#A price=1");
    write("now sym=#A price=1");

    assertThat(Points.show(store.wick().table("fresh").ticks())).containsExactly("1123.456 A 1.0");
    assertTicks("5 A 1.0", "1123 A 1.0", "1123 A 1.0");
  }

  @Test
  void finerTimesAndNewColumnsAreReadAtOnceAndLeaveOneSchema() {
    write(IntStream.range(0, 100).mapToObj(at -> at + " sym=#A price=1").toArray(String[]::new));
    flush();
    write("0.000001 sym=#A price=2 size=3");

    for (int round = 0; round < 2; round++, flush()) {
      assertThat(Points.show(store.table().bars("1d")))
          .containsExactly("0 A 1.0 2.0 1.0 1.0 3 2.0 101");
    }
    assertThat(table().files().stream().map(StoredFile::form).distinct()).hasSize(1);
  }

  @Test
  void aFileInSeveralWritesKeepsItsIdenticalRowsOnce() {
    for (int sends = 0; sends < 2; sends++) {
      live.write(Points.of("t", Rule.FILE, "1 sym=#A price=1 wick~copy=1i"));
      live.write(Points.of("t", Rule.FILE, "1 sym=#A price=1 wick~copy=2i"));
    }

    assertTicks("1 A 1.0", "1 A 1.0");
  }

  @Test
  void tiesThatLackAKeyWhichCameAfterThemAllStay() {
    write("0 sym=#A price=1 id=1i");
    flush();
    write("1 sym=#A price=2", "1 sym=#A price=3");

    // Not through the table, which would flush first.
    new Upkeep(store.wick().store(), NAME, Resources.ofThreads(1))
        .set(
            new Settings(
                null, null, null, null, null, null, List.of("id"), false, null, null, null));

    assertTicks("0 A 1.0 1", "1 A 2.0 null", "1 A 3.0 null");
  }

  @Test
  void aSymbolKeepsToItsPartition() throws IOException {
    store
        .table()
        .load(
            List.of(store.file("time,sym,price,currency\n2024-01-02T00:00:00Z,A,10,USD\n")),
            LoadOptions.DEFAULT.withPartitioning("currency"));

    Receipt receipt =
        write(
            "1 sym=#A currency=#EUR price=1",
            "1 sym=#B currency=#EUR price=1",
            "2 sym=#B currency=#USD price=1");

    assertThat(receipt.dropped()).isEqualTo(2);
    assertTicks("1704153600000 A 10.0 USD", "1 B 1.0 EUR");
  }

  @Test
  void aRefusedWriteBindsNoSymbolToAPartition() throws IOException {
    store
        .table()
        .load(
            List.of(store.file("time,sym,price,currency\n1970-01-01T00:00:00Z,A,10,USD\n")),
            LoadOptions.DEFAULT.withPartitioning("currency"));
    List<Write> mistyped =
        Points.of(
            "t", Rule.FILE, "1 sym=#B currency=#EUT price=1", "2 sym=#B currency=#EUR price=2");
    assertThatThrownBy(() -> live.write(mistyped))
        .hasMessageContaining("one value for each symbol");

    write("1 sym=#B currency=#EUR price=1");

    assertTicks("0 A 10.0 USD", "1 B 1.0 EUR");
  }

  @Test
  void manyTiedRowsAreSettledWithoutComparingEachPair() {
    String[] lines =
        IntStream.range(0, 60_000)
            .mapToObj(at -> "1 sym=#A " + (at < 30_000 ? "price=" : "size=") + at % 7)
            .toArray(String[]::new);
    write(lines);
    write(lines);

    assertThat(table().rows()).isEqualTo(30_000);
  }
}
