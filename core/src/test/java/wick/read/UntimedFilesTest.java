package wick.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Batch;
import wick.data.Names;
import wick.data.Progress;
import wick.data.Resources;
import wick.data.Times;
import wick.data.WickException;
import wick.data.Zone;
import wick.read.layout.Headers;
import wick.read.layout.Hints;
import wick.read.layout.Reading;

class UntimedFilesTest {
  private static final long STAMP = Times.of(Instant.parse("2030-01-01T00:00:00Z"));
  private static final Hints STAMPED = Hints.NONE.withStamp(STAMP);

  @TempDir Path dir;

  @Test
  void everyRowOfAReferenceTableTakesTheStamp() {
    Path file = file("sym,name,sector,lot\nA,\"Alpha, Inc.\",Tech,100\nB,Beta Co,Oil,10\n");

    assertThat(read(file, STAMPED))
        .containsExactly(
            "time,sym,name,sector,lot",
            "2030-01-01,A,Alpha, Inc.,Tech,100",
            "2030-01-01,B,Beta Co,Oil,10");
    assertThat(plan(file, STAMPED).isTimed()).isFalse();
    assertThat(plan(file, STAMPED).hasOwnSymbol()).isTrue();
    assertThatThrownBy(() -> plan(file, Hints.NONE)).isInstanceOf(WickException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "code,name\nT,C\nB,Beta Co\n",
        "code;name\nT;C\nB;Beta Co\n",
        "Our instruments\n\ncode\tname\nT\tC\nB\tBeta Co\n",
        "# made by hand\n#RIC,Name\nT,C\nB,Beta Co"
      })
  void aTableOfWordsHasItsHeaderFound(String text) {
    assertThat(read(file(text), STAMPED))
        .containsExactly("time,sym,name", "2030-01-01,T,C", "2030-01-01,B,Beta Co");
  }

  @Test
  void firstRowsWithoutNumbersAreNotTakenForATitle() {
    assertThat(read(file("sym,name,lot,tick\nA,Alpha,,\nB,Beta,100,0.5\n"), STAMPED))
        .containsExactly(
            "time,sym,name,lot,tick", "2030-01-01,A,Alpha,,", "2030-01-01,B,Beta,100,0.5");
  }

  @Test
  void aListOfSymbolsIsATableAndALoneHeaderIsBlank() {
    assertThat(read(file("ticker\nA\nB\n"), STAMPED))
        .containsExactly("time,sym", "2030-01-01,A", "2030-01-01,B");
    try (Source source = open(file("code,name\n"), STAMPED)) {
      assertThat(source.blank()).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sym,listing_date,lot\nA,1999-05-14,100\n",
        "sym,expiry,strike,price\nA,2024-06-21,50,1.25\n",
        "expiry,sym\n2024-06-21 16:00:00,A\n",
        "sym,added\nA,1999-05-14\n",
        "exchange,opens\nXNYS,09:30:00\n",
        "sym,open,high,low,close\nA,2,3,1,2\n"
      })
  void aDateInAnInstrumentsLifeIsNotTheTime(String text) {
    Path file = file(text);

    assertThat(plan(file, STAMPED).isTimed()).isFalse();
    assertThat(read(file, STAMPED)).hasSize(2).last().asString().startsWith("2030-01-01,");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "time,sym,price\n2024-05-14T10:00:00,A,1.5\n",
        "sym,date,lot\nA,2024-05-14,100\n",
        "sym,when,price\nA,2024-05-14,1.5\n",
        "Zeitpunkt;Preis\n2024-05-14 10:00:00;1.5\n",
        "Symbol,A\nVenue,X\ntime,price\n1715680800,1.5\n",
        "2024-05-14T10:00:00,A,1.5\n"
      })
  void aFileThatHasATimeKeepsIt(String text) {
    Path file = file(text);

    assertThat(plan(file, STAMPED).isTimed()).isTrue();
    assertThat(read(file, STAMPED)).isEqualTo(read(file, Hints.NONE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"A,Alpha\nB,Beta\n", "Ticker,Firm\nA,Alpha\nB,Beta\n"})
  void theUserMayNameTheColumnsAndNoZoneMovesTheStamp(String text) {
    Zone tokyo = Zone.of(ZoneId.of("Asia/Tokyo"));
    Hints named =
        new Hints(
            null,
            List.of("sym", "name"),
            tokyo,
            null,
            null,
            null,
            null,
            Map.of(),
            null,
            null,
            STAMP);

    assertThat(read(file(text), named))
        .containsExactly("time,sym,name", "2030-01-01,A,Alpha", "2030-01-01,B,Beta");
  }

  @Test
  void aSymbolFromTheFilesNameIsNotItsOwn() {
    assertThat(plan(file("country,region\nFrance,Europe\n"), STAMPED).hasOwnSymbol()).isFalse();
    assertThat(plan(file("time,price\n1715680800,1.5\n"), Hints.NONE).hasOwnSymbol()).isFalse();
  }

  @Test
  void parquetNeedsNoTimeEither() throws SQLException {
    Path file = dir.resolve("futures.parquet");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute("copy (select 'ES' symbol, date '2024-06-21' expiry) to '" + file + "'");
    }

    assertThat(read(file, STAMPED)).containsExactly("time,sym,expiry", "2030-01-01,ES,2024-06-21");
  }

  @Test
  void rolesAreFoundInNamesAsInAHeader() {
    List<String> live = List.of("name", "symbol", "Last", "volume", "ts");

    assertThat(List.of(Names.SYM, Names.PRICE, Names.SIZE, Names.TIME))
        .map(role -> Headers.role(role, live))
        .containsExactly("symbol", "Last", "volume", "ts");
    assertThat(Headers.role(Names.PRICE, List.of("bid", "ask", "close"))).isNull();
    assertThat(Headers.role(Names.PRICE, List.of("open", "high", "low", "close"))).isNull();
  }

  private Path file(String text) {
    try {
      return Files.writeString(dir.resolve("table.csv"), text);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static Source open(Path file, Hints hints) {
    return Source.open(
        List.of(file.toString()), hints, InputStream.nullInputStream(), Resources.ofThreads(1));
  }

  private static Reading plan(Path file, Hints hints) {
    try (Source source = open(file, hints)) {
      return source.readings().getFirst();
    }
  }

  /// The header and the rows, with commas between cells.
  private static List<String> read(Path file, Hints hints) {
    try (Source source = open(file, hints)) {
      List<String> lines = new ArrayList<>(List.of(String.join(",", source.schema().names())));
      Sink sink =
          new Sink() {
            @Override
            public void accept(int file, int chunk, Batch batch) {
              IntStream.range(0, batch.rows()).forEach(row -> lines.add(line(batch, row)));
            }

            @Override
            public void finish() {}
          };
      source.scan(_ -> source.schema(), false, false, Progress.NONE, () -> sink).close();
      return lines;
    }
  }

  private static String line(Batch batch, int row) {
    return IntStream.range(0, batch.schema().size())
        .mapToObj(index -> batch.text(index, row))
        .collect(Collectors.joining(","));
  }
}
