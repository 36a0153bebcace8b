package wick;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.change.LoadOptions;
import wick.change.Settings;
import wick.data.Field;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.Type;
import wick.data.Zone;
import wick.read.layout.Hints;
import wick.store.AsOf;

/// New rows that do not quite have the table's columns.
class FittingTest {
  private static final Instant NOON = Instant.parse("2024-05-14T12:00:00Z");

  private TestStore store;
  private Table table;

  @BeforeEach
  void open() throws IOException {
    store = new TestStore(new Resources(2, 2_000, 1 << 26));
    table = store.table();
  }

  @AfterEach
  void close() throws IOException {
    store.close();
  }

  private static Settings settings(String symbol, List<String> key) {
    return new Settings(symbol, null, null, null, null, null, key, false, null, null, null);
  }

  @Test
  void anAppendedNullOrWordChangesNoColumnsType() {
    table.append(new Ticks("price", "buy", "expiry", "ask").add(NOON, "A", 1, true, NOON, 1.5));
    Schema before = table.describe(AsOf.LATEST).form().stored();

    table.append(new Ticks("price", "buy", "expiry").add(NOON, "A", 2, null, null));

    assertThatThrownBy(() -> table.append(new Ticks("price", "ask").add(NOON, "A", 3, "n/a")))
        .hasMessageContaining("n/a");
    assertThat(table.describe(AsOf.LATEST).form().stored()).isEqualTo(before);
  }

  @Test
  void appendedPricesGoToTheColumnWithTheirRole() {
    table.create(
        Schema.of(
            new Field("time", Type.TIME),
            new Field("symbol", Type.SYMBOL),
            new Field("Last", Type.DOUBLE),
            new Field("volume", Type.DOUBLE)),
        Settings.NONE);

    table.append(new Ticks("price", "size").add(NOON, "A", 5, 2));

    assertThat(store.ticks()).isEqualTo("time,sym,Last,volume\n" + NOON + ",A,5,2\n");
    assertThatThrownBy(() -> table.append(new Ticks("bid", "ask").add(NOON, "A", 1, 2)))
        .hasMessageContaining("Last");
  }

  @Test
  void anEmptyTableTakesItsRolesFromTheFirstAppend() {
    table.create(Schema.of(), Settings.NONE);

    table.append(new Ticks("bid", "ask").add(NOON, "A", 1, 2));

    assertThat(TestStore.csv(table.bars("1m").columns("close"))).isEqualTo("close\n1\n");
  }

  @Test
  void barsCanBeAppendedToATableOfTheirOwnWhichThenRefusesTicks() {
    Ticks ticks = new Ticks("price", "size").add(NOON, "A", 5, 0.1).add(NOON, "A", 6, 0.2);
    table.append(ticks);
    Table bars = store.wick().table("bars");

    try (Result result = table.bars("1m").run()) {
      result.forEach(bars::append);
    }

    assertThat(TestStore.csv(bars.ticks())).isEqualTo(TestStore.csv(table.bars("1m")));
    assertThatThrownBy(() -> bars.append(ticks)).hasMessageContaining("holds bars");
  }

  @Test
  void anAppendedIdIsNeverRounded() {
    Ticks ticks =
        new Ticks("price", "id").add(NOON, "A", 1, 9007199254740993L).add(NOON, "A", 1, 1.5);

    assertThatThrownBy(() -> table.append(ticks)).hasMessageContaining("9007199254740993");
  }

  @Test
  void aFileInWhichOneSymbolHasNoSizesIsStillKnown() throws IOException {
    String file =
        store.file(
            "time,sym,price,size\n" + (NOON + ",AAPL,1,1\n").repeat(500) + NOON + ",SPX,1,\n");
    table.load(file);

    assertThat(table.load(file).repeated()).isEqualTo(501);
  }

  @Test
  void loadsFollowAChangeOfSymbol() throws IOException {
    String file = store.file("time,sym,price,root\n" + NOON + ",ESH4,1,ES\n");
    String rootless = store.file("time,sym,price\n" + NOON + ",ESM4,1\n");
    table.load(file);
    table.set(settings("root", null));

    assertThat(table.load(file).repeated()).isOne();
    assertThatThrownBy(() -> table.load(rootless)).hasMessageContaining("root");
    assertThat(store.ticks()).isEqualTo("time,sym,other_sym,price\n" + NOON + ",ES,ESH4,1\n");
  }

  @Test
  void aSignInANameMakesAnotherColumn() throws IOException {
    table.append(new Ticks("price", "change").add(NOON, "A", 1, 2));

    table.append(new Ticks("price", "change%").add(NOON, "A", 1, 3));

    assertThat(store.ticks()).startsWith("time,sym,price,change,change%\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "7"})
  void aRestoreIsRefusedWhereALaterKeyWouldLoseItsRows(String id) throws IOException {
    table.load(
        store.file(
            "time,sym,price,id\n%s,A,1,%s\n%1$s,A,2,%2$s\n%1$s,B,3,1\n".formatted(NOON, id)));
    table.delete(table.ticks().symbols("A").selection(), Zone.UTC);
    table.set(settings(null, List.of("id")));

    assertThatThrownBy(table::restore).hasMessageContaining("key");
  }

  @Test
  void optionsThatWouldLoseRowsOrPricesAreRefused() throws IOException {
    List<String> file = List.of(store.file("time,sym,price,size\n" + NOON + ",A,1,1\n"));
    LoadOptions bySize =
        new LoadOptions(
            Hints.NONE, LoadOptions.Mode.MERGE, List.of("size"), null, null, false, false, null);
    LoadOptions appendByKey = LoadOptions.DEFAULT.withKey("time").withMode(LoadOptions.Mode.APPEND);

    assertThatThrownBy(() -> table.load(file, bySize))
        .hasMessageContaining("--by cannot take size");
    assertThatThrownBy(() -> table.load(file, appendByKey)).hasMessageContaining("--append");
    assertThatThrownBy(table.ticks().last()::selection).hasMessageContaining("last");
  }

  @Test
  void aReferenceTableHasNoSpanToDelete() throws IOException {
    table.load(store.file("sym,lot\nA,100\n"));

    assertThatThrownBy(() -> table.delete(table.ticks().before("2020").selection(), Zone.UTC))
        .hasMessageContaining("reference table");
  }
}
