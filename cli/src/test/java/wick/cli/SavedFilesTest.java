package wick.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;
import static wick.cli.Run.wick;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Files as people, spreadsheets and other programs save them.
class SavedFilesTest extends WithFolder {
  private static final String CLEAN =
      """
      time,sym,price,size
      2024-05-14T13:45:07Z,ACME,1250.02,100
      2024-05-14T13:45:08Z,ACME,1250.5,2000
      2024-05-14T13:45:08Z,ACME,1249,3
      2024-05-14T13:45:09Z,ACME,1251.25,40
      """;

  static Stream<Arguments> savings() {
    String semicolons = CLEAN.replace(',', ';');
    String rows = CLEAN.substring(HEADER.length());
    return Stream.of(
        argumentSet("semicolons", semicolons),
        argumentSet("tabs", CLEAN.replace(',', '\t')),
        argumentSet("bars", CLEAN.replace(',', '|')),
        argumentSet("spaces", CLEAN.replace(',', ' ')),
        argumentSet("padded cells", CLEAN.replace(",", " , ")),
        argumentSet("decimal commas", semicolons.replace('.', ',')),
        argumentSet(
            "points for thousands",
            semicolons.replace('.', ',').replace(";12", ";1.2").replace("2000", "2.000")),
        argumentSet("commas for thousands", CLEAN.replaceAll(",1(2[\\d.]+)", ",\"1,$1\"")),
        argumentSet("quoted cells", CLEAN.replaceAll("[^,\n]+", "\"$0\"")),
        argumentSet("CRLF", CLEAN.replace("\n", "\r\n")),
        argumentSet("CR", CLEAN.replace('\n', '\r')),
        argumentSet("no last line end", CLEAN.strip()),
        argumentSet("byte-order mark", "\uFEFF" + CLEAN),
        argumentSet("trailing separators", CLEAN.replace("\n", ",\n")),
        argumentSet("empty rows", "\n" + CLEAN.replace("\n", "\n,,,\n\n")),
        argumentSet("a title", "Trades, May\nExported,2024-05-15\nRows,4,,\n\n" + CLEAN),
        argumentSet("Excel's separator line", "sep=;\n" + semicolons),
        argumentSet("remarks", "# from the desk\n" + CLEAN + "# end\n"),
        argumentSet("the header again", CLEAN.replace("100\n", "100\n" + HEADER)),
        argumentSet("capitals", "TIME,SYM,PRICE,SIZE\n" + rows),
        argumentSet("other names", "ts,Ticker,Last,qty\n" + rows),
        argumentSet(
            "names in brackets",
            "<DATE>,<TIME>,<TICKER>,<LAST>,<VOL>\n" + rows.replace('T', ',').replace("Z", "")),
        argumentSet(
            "names with units",
            "Time (UTC),Symbol,Price (USD),Size [shares]\n" + rows.replace("Z", "")),
        argumentSet(
            "a zone in the header",
            "Time (Europe/Berlin),sym,price,size\n" + rows.replace("T13", " 15").replace("Z", "")),
        argumentSet(
            "an unknown name for the clock",
            "Date,Heure,sym,price,size\n" + rows.replace('T', ',').replace("Z", "")),
        argumentSet(
            "unknown names for date and clock",
            "Datum,Zeit,sym,price,size\n" + rows.replace('T', ',').replace("Z", "")),
        argumentSet("newest first", HEADER + String.join("\n", rows.lines().toList().reversed())));
  }

  @ParameterizedTest
  @MethodSource("savings")
  void givesTheSameTicksAsTheCleanFile(String saved) {
    assertThat(wick("ticks", file("saved.csv", saved)).result()).isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-05-14 13:45:07",
        "2024/05/14 13:45:07.000",
        "20240514 134507",
        "20240514134507",
        "14.05.2024 13:45:07",
        "14/05/2024\u00A013:45:07",
        "5/14/2024 1:45:07 PM",
        "14-May-2024 13:45:07",
        "Tue, 14 May 2024 09:45:07 -0400",
        "May 14, 2024 1:45:07 pm",
        "2024-05-14T15:45:07+02:00[Europe/Berlin]",
        "2024-05-14 13:45:07 UTC",
        "1715694307",
        "1715694307.0",
        "1715694307000",
        "1715694307000000",
        "1715694307000000000"
      })
  void eachSpellingOfATimeGivesTheSameInstant(String time) {
    assertThat(wick("ticks", file("a.csv", "time;price\n" + time + ";1\n")).column("time"))
        .containsExactly("2024-05-14T13:45:07Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time;price | 03/05/2024 13:45;7           | --time-format dmy | --time-format dmy          | 2024-05-03T13:45:00Z,a,7
          time;price | 03/05/2024 13:45;7           | --time-format mdy | --time-format mdy          | 2024-03-05T13:45:00Z,a,7
          time;price | 2024-05-14;1,234             | --decimal comma   | --decimal comma            | 2024-05-14T00:00:00Z,a,1.234
          time;price | 2024-05-14;1,234             | --decimal point   | --decimal point            | 2024-05-14T00:00:00Z,a,1234
          time;price | 1715694307,5;1.234           | --decimal comma   | --decimal comma            | 2024-05-14T13:45:07.500Z,a,1234
          time;price | 13:45:07;7                   | --set date=       | --set date=2024-05-14      | 2024-05-14T13:45:07Z,a,7
          time;price | 45426.5;7                    | --time-unit       | --time-unit excel          | 2024-05-14T12:00:00Z,a,7
          time;price | 2024-135T13h45;7             | --time-format     | --time-format %Y-%jT%Hh%M  | 2024-05-14T13:45:00Z,a,7
          time (CST);price | 2024-05-14 08:45;7     | --input-tz        | --input-tz America/Chicago | 2024-05-14T13:45:00Z,a,7
          time;price;price | 2024-05-14;7;8         | --input-columns   | --input-columns time,_,price | 2024-05-14T00:00:00Z,a,8
          """)
  void aDoubtIsRefusedWithTheFlagThatSettlesIt(
      String header, String row, String named, String flag, String tick) {
    Path file = file("a.csv", header + "\n" + row + "\n");

    wick("ticks", file).refused("a.csv", named);
    assertThat(wick("ticks", file, flag).rows()).containsExactly(tick);
  }

  @Test
  void aRowFarDownSettlesWhetherTheDayComesFirst() {
    Path file = file("a.csv", "time,price\n" + lines(500, _ -> "03/05/2024,1") + "13/05/2024,2\n");

    assertThat(wick("ticks", file).column("time")).startsWith("2024-05-03T00:00:00Z");
  }

  @Test
  void textIsUtf8UnlessAMarkOrTheUserSaysOtherwise() {
    String text = CLEAN.replace("ACME", "CAFÉ");
    Path latin = file("latin.csv", text.getBytes(ISO_8859_1));

    assertThat(wick("ticks", file("wide.csv", ("\uFEFF" + text).getBytes(UTF_16LE))).result())
        .isEqualTo(text);
    assertThat(wick("ticks", latin, "--encoding windows-1252").result()).isEqualTo(text);
    wick("ticks", latin).refused("latin.csv:2", "--encoding");
  }

  @Test
  void barsThatPandasSavedWithFractionalCountsRollUp() {
    Path file =
        file(
            "A.csv",
            "time,open,high,low,close,count\n2024-05-14 13:00,1,3,1,2,4.0\n2024-05-14 13:01,2,4,2,3,5.0\n");

    assertThat(wick("bars", file, "--every 1h").column("count")).containsExactly("9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-05-14 13:45:0%d,50.02                 | time,sym,price
          ACME,171569430%d,50.02                     | time,sym,price
          2024-05-14,13:45:0%d,50.02,50.03           | time,sym,bid,ask
          2024-05-14 13:4%d,50.02,50.5,49.5,50.1,700 | time,sym,open,high,low,close,volume
          """)
  void aFileWithNoHeaderIsReadWhereItsShapeLeavesNoDoubt(String row, String columns) {
    Run run =
        wick(
            "ticks",
            file("ACME.csv", "Exported,2024-05-15\n" + lines(8, n -> row.replace("%d", "" + n))));

    assertThat(run.result()).startsWith(columns + "\n").hasLineCount(9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-05-14 13:45:0%d,50.02,100        | time,price,size
          2024-05-14 13:45:0%d,ACME,50.03,50.02 | time,sym,ask,bid
          2024-05-14 13:45:0%d,50.02,50.03,1,1  | time,price,size,column_4,column_5
          """)
  void otherwiseItIsRefusedWithTheInputColumnsToUse(String row, String columns) {
    Path file = file("ACME.csv", lines(8, n -> row.replace("%d", "" + n)));

    wick("ticks", file).refused("no header", "--input-columns " + columns + ".");
    assertThat(wick("ticks", file, "--input-columns", columns).rows()).hasSize(8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <!DOCTYPE html><title>404</title> | web page
          {"time":1715694307,"price":7}     | JSON
          Nothing to see here               | no row near its start has a time and a price
          """)
  void whatIsNotATableIsRefusedForWhatItIs(String text, String cause) {
    wick("ticks", file("a.csv", text)).refused(cause);
  }
}
