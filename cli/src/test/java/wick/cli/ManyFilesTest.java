package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.cli.Run.wick;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/// Among many files, those that start alike share a plan. Each must still read as it would alone.
class ManyFilesTest extends WithFolder {
  private static final int FILES = 18;

  private final List<Path> files = new ArrayList<>();

  @Test
  void eachFileTakesItsSymbolFromItsOwnName() {
    addMany(file -> "time,price\n2024-05-14T10:00:00Z,1." + (11 + file) + "\n");

    assertThat(asAlone("ticks").column("sym")).doesNotHaveDuplicates().hasSize(FILES);
  }

  @Test
  void aMonthInTheNameIsAContractUnlessTheTicksAreOfThatMonth() {
    addMany(_ -> "time,price\n2024-05-14T10:00:00Z,1.5\n");
    add("CL_202405.csv", "time,price\n2024-05-14T10:00:00Z,2.5\n");
    add("CL_202406.csv", "time,price\n2024-05-14T10:00:00Z,3.5\n");
    add("CL_202407.csv", "time,price\n2024-05-14T10:00:00Z,4.5\n");

    assertThat(asAlone("ticks").column("sym")).startsWith("CL", "CL_202406", "CL_202407", "S10");
  }

  @Test
  void filesMayRunEitherWay() {
    addMany(file ->
        "time,price\n2024-05-14T10:00:01Z,1.5\n2024-05-14T10:00:01Z,2.5\n"
            + ("2024-05-14T10:00:0" + file % 3 + "Z,3.5\n"));

    assertThat(asAlone("bars --every 1d").column("close")).startsWith("1.5", "3.5", "3.5");
  }

  @Test
  void aFileThatRunsNewestFirstThroughARepeatedHourIsReadBackwards() {
    addMany(_ -> "time,price\n2025-11-02 00:10:00,1.5\n2025-11-02 00:20:00,2.5\n");
    add(
        "Z.csv",
        """
        time,price
        2025-11-02 02:10:00,4.5
        2025-11-02 01:10:00,3.5
        2025-11-02 01:50:00,2.5
        2025-11-02 00:50:00,1.5
        """);

    assertThat(asAlone("ticks --input-tz America/New_York").column("price"))
        .endsWith("1.5", "2.5", "3.5", "4.5");
  }

  @Test
  void digitsInAHeaderCount() {
    addMany(_ -> "time (UTC+1),price,ma10\n2024-05-14 10:00:00,1.5,7\n");
    add("Z.csv", "time (UTC+2),price,ma20\n2024-05-14 10:00:00,1.5,8\n");

    assertThat(wick("ticks", dir).rows()).endsWith("2024-05-14T08:00:00Z,Z,1.5,,8");
  }

  @Test
  void aDecimalMarkThatTheFirstRowDoesNotShowIsEachFilesOwn() {
    addMany(_ -> "time;price\n2024-05-14T10:00:00Z;2\n2024-05-14T10:00:01Z;1,5\n");
    add("Z.csv", "time;price\n2024-05-14T10:00:00Z;2\n2024-05-14T10:00:01Z;1.875\n");

    assertThat(asAlone("ticks").column("price")).endsWith("1.5", "2", "1.875");
  }

  @Test
  void anEmptyRowBelowTheHeaderMakesNoFilesAlike() {
    addMany(_ -> "time,price\n\n2024-05-14 10:00:00,1.5\n");
    add("Z.csv", "time,price\n\n1715680800,1.5\n");

    assertThat(asAlone("ticks").rows()).endsWith("2024-05-14T10:00:00Z,Z,1.5");
  }

  @Test
  void symbolsUnderAnUnknownHeadingAreNoticedInAnyFile() {
    String time = "2024-05-14T10:00:00Z,";
    addMany(_ -> "time,what,price\n" + lines(8, _ -> time + "XX,1.5"));
    add(
        "Z.csv",
        "time,what,price\n" + lines(8, row -> time + (row % 2 == 0 ? "XX,1.5" : "YY,90.5")));

    wick("bars --every 1d", dir).refused("Z.csv", "may hold symbols");
  }

  @Test
  void repeatsAreLeftOutWhateverBarsAreGroupedBy() {
    addMany(_ -> "time,sym,price,venue\n2024-05-14T10:00:00Z,A,1.5,X\n");

    assertThat(wick("bars --every 1d --by venue", dir).column("count")).containsExactly("1");
  }

  @Test
  void aColumnWithOneValueInEachFileKeepsViewsApart() {
    addMany(file -> "time,sym,price,venue\n2024-05-14T10:00:00Z,A,1.5,V" + (10 + file) + "\n");
    add("Z.csv", "time,sym,price,venue,id\n2024-05-14T10:00:00Z,A,1.5,W,1\n");
    assertThat(wick("bars --every 1d --by venue", dir).rows()).hasSize(FILES + 1);

    add("Z.csv", "time,sym,price,venue,id\n2024-05-14T10:00:00Z,A,1.5,V15,1\n");
    wick("bars --every 1d --by venue", dir).refused("S15.csv", "two views");
  }

  private void addMany(IntFunction<String> text) {
    for (int file = 0; file < FILES; file++) {
      add("S" + (10 + file) + ".csv", text.apply(file));
    }
  }

  private void add(String name, String text) {
    files.add(file(name, text));
  }

  private Run asAlone(String command) {
    Run together = wick(command, dir);
    assertThat(together.rows())
        .containsExactlyInAnyOrderElementsOf(
            files.stream().flatMap(file -> wick(command, file).rows().stream()).toList());
    return together;
  }
}
