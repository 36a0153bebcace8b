package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends WithFolder {
  private static final String ESCAPE = "\u001b[2J\u0007\u009b\u202e";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-05-14T11:00:00Z,ACME,abc,1     | price "abc"
          2024-05-14T11:00:00Z,ACME,inf,1     | price "inf"
          2024-02-30T11:00:00Z,ACME,50,1      | time "2024-02-30T11:00:00Z"
          2024-05-14T11:00:00Z,,50,1          | no symbol
          2024-05-14T11:00:00Z,ACME,50        | 3 cells
          2024-05-14T11:00:00Z,ACME,50,1,2    | 5 cells
          Total,,,4500                        | time "Total"
          """)
  void aBadRowStopsTheCommandWithItsFileLineAndCause(String row, String cause) {
    Path file = file("a.csv", HEADER + trades("ACME", 40) + row + "\n" + trades("ZINC", 5));
    Path output = file("out.csv", "earlier");

    wick("bars", file, "--every 1d -o", output).refused("a.csv:42: ", cause, "--skip-bad-rows");
    assertThat(output).hasContent("earlier");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "EUR/USD,#VALUE!,#VALUE!,1.08109",
        "EUR/USD,20240514 13:45:00.000",
        "8109",
        "#VALUE!,#VALUE!,1.081,x"
      })
  void aBadFirstRowIsNotTakenForATitle(String row) {
    Path file =
        file(
            "a.csv",
            row + "\n" + lines(9, n -> "EUR/USD,20240514 13:45:0" + n + ".000,1.08101,1.08109"));

    wick("ticks", file).refused("a.csv:1: ");
  }

  @Test
  void ticksAboveAHeaderAreNotTakenForATitle() {
    Path file = file("a.csv", "2024-05-13,7\ntime,price\n2024-05-14,8\n");

    Run run = wick("ticks", file, "--rejects", dir.resolve("rejects.csv"));

    assertThat(run.column("price")).containsExactly("7", "8");
  }

  @Test
  void skippedRowsAreCountedAndKeptBesideTheOutput() {
    String bad = "2024-05-14T11:00:00Z,ACME,abc,1";
    Path file = file("a.zip", Packing.ZIP.pack(HEADER + bad + "\n" + trades("ACME", 3) + "oops\n"));
    Path output = dir.resolve("out.csv");

    Run run = wick("ticks", file, "--skip-bad-rows --quiet -o", output);

    assertThat(run.err()).contains("Skipped 2 bad rows", "wick-rejects.csv");
    assertThat(output).hasContent(HEADER + trades("ACME", 3));
    assertThat(dir.resolve("wick-rejects.csv"))
        .content()
        .hasLineCount(3)
        .startsWith("file,line,cause,row\n")
        .contains("a.zip!ticks.csv,2,", bad, "a.zip!ticks.csv,6,", "oops");
  }

  @ParameterizedTest
  @CsvSource({"'time,bid,ask', '7,8', quotes", "'time,open,high,low,close', '7,8,6,7', bars"})
  void aMixOfKindsIsRefused(String header, String values, String kind) {
    file("a.csv", HEADER + trades("ACME", 3));
    file("b.csv", header + "\n2024-05-14," + values + "\n");

    wick("bars", dir, "--every 1d").refused("a.csv", "trades", "b.csv", kind);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "barz",
        "bars FILE",
        "bars --every 1d",
        "bars FILE --every",
        "bars FILE --every 1M",
        "bars FILE --every soon",
        "bars FILE --every 1d --fill zero",
        "bars FILE --every 1d --tz Mars/Olympus",
        "ticks FILE --evry 1d",
        "ticks FILE --limit -1",
        "ticks FILE --from 2024-05-14 --to 2024-05-01",
        "ticks FILE --input-format nobody",
        "ticks FILE --encoding klingon",
        "ticks FILE --time-format %Q",
        "ticks FILE --set venue",
        "ticks FILE -o FILE",
        "ticks FILE --format xml",
        "ticks ",
        "inspect"
      })
  void badUsageExitsWithTwo(String line) {
    Path file = file("a.csv", HEADER + trades("ACME", 3));

    wick(Run.words(line).stream().map(word -> word.equals("FILE") ? file : word).toArray())
        .failed(Main.BAD_USAGE, "wick: ");
  }

  @Test
  void controlCharactersNeverReachTheTerminalRaw() {
    String text = "time,sym,price,n" + ESCAPE + "\n2024-05-14,A" + ESCAPE + ",7,x" + ESCAPE + "\n";
    Path good =
        file(
            "good.zip",
            Packing.zip(
                Map.of("a" + ESCAPE + ".csv", text.getBytes(UTF_8), ESCAPE + ".md", new byte[1])));
    Path named = file("n\u001b[2J.csv", "time,price\n2024-05-14,7\n");
    Path bad = file("bad\u001b[2J.csv", text + "2024-05-14,A,7" + ESCAPE + ",x\n");

    List<Run> runs =
        List.of(
            Run.onScreen("ticks", good),
            Run.onScreen("ticks", good, "--format csv"),
            Run.onScreen("ticks", good, "--format jsonl"),
            Run.onScreen("bars", named, "--every 1d"),
            Run.onScreen("ticks", good, "--sym B"),
            Run.onScreen("inspect", good, named),
            Run.onScreen("ticks", bad),
            Run.onScreen("ticks", bad, "--debug"),
            Run.onScreen("ticks --no" + ESCAPE));

    for (Run run : runs) {
      assertThat(run.out() + run.err())
          .containsAnyOf("\\x1b", "\\u001b")
          .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\n]]");
    }
  }
}
