package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static wick.cli.Run.wick;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wick.data.Limits;

class ContainersTest extends WithFolder {
  private static final String ROWS = trades("ACME", 300);
  private static final String TICKS = HEADER + ROWS;

  @ParameterizedTest
  @EnumSource
  void aContainerIsKnownByItsBytesWhateverItsName(Packing packing) {
    assertThat(wick("ticks", file("a.csv", packing.pack(TICKS))).result()).isEqualTo(TICKS);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ZIP")
  void everyMemberOfAStreamIsReadEvenWhereARowSpansTwo(Packing packing) {
    byte[] members =
        Packing.joined(
            packing.pack(TICKS.substring(0, 1001)),
            packing.pack(""),
            packing.pack(TICKS.substring(1001)));

    assertThat(wick("ticks", file("a", members)).result()).isEqualTo(TICKS);
  }

  @ParameterizedTest
  @EnumSource
  void containersNest(Packing packing) {
    byte[] inZip = Packing.ZIP.pack(packing.pack(TICKS));
    byte[] aroundZip = packing.pack(Packing.ZIP.pack(TICKS));

    assertThat(wick("ticks", file("in", inZip)).result()).isEqualTo(TICKS);
    assertThat(wick("ticks", file("around", aroundZip)).result()).isEqualTo(TICKS);
  }

  @Test
  void nestingHasALimit() {
    byte[] bytes = TICKS.getBytes(UTF_8);
    for (int depth = 0; depth < Limits.NESTING; depth++) {
      bytes = Packing.ZIP.pack(bytes);
    }

    assertThat(wick("ticks", file("deep.zip", bytes)).result()).isEqualTo(TICKS);
    wick("ticks", file("deeper.zip", Packing.ZIP.pack(bytes))).refused("nested more than");
  }

  @Test
  void everyEntryOfAZipIsReadButItsSideFiles() {
    Map<String, byte[]> entries = new TreeMap<>();
    for (int entry = 0; entry < 300; entry++) {
      entries.put("./day/S" + entry + ".csv", "time,price\n2024-05-14,7\n".getBytes(UTF_8));
    }
    entries.put("README.txt", "Hello".getBytes(UTF_8));
    entries.put("__MACOSX/day/S1.csv", new byte[4]);

    Run run = wick("ticks", file("a.zip", Packing.zip(entries)));

    assertThat(run.column("sym")).hasSize(300).doesNotHaveDuplicates();
    assertThat(run.err()).contains("Skipped 2 ", "a.zip!README.txt");
  }

  @Test
  void parquetIsReadAloneOrInAZip() throws IOException {
    Path parquet = dir.resolve("a.parquet");
    wick("ticks", file("a.csv", TICKS), "-o", parquet).result();

    assertThat(wick("ticks", parquet).result()).isEqualTo(TICKS);
    assertThat(wick("ticks", file("a.zip", Packing.ZIP.pack(Files.readAllBytes(parquet)))).result())
        .isEqualTo(TICKS);
  }

  @Test
  void standardInputMayBePlainOrPacked() {
    assertThat(Run.withInput(TICKS.getBytes(UTF_8), "ticks -").result()).isEqualTo(TICKS);
    assertThat(Run.withInput(Packing.ZIP.pack(TICKS), "ticks -").result()).isEqualTo(TICKS);
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aNamedPipeIsRead() throws Exception {
    Path pipe = dir.resolve("pipe");
    assumeTrue(
        new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor() == 0,
        "no named pipes here");
    Thread.ofPlatform().daemon().start(() -> file("pipe", TICKS));

    assertThat(wick("ticks", pipe).result()).isEqualTo(TICKS);
  }

  @Test
  void aFolderIsReadRecursivelyWithANoteOfWhatWasSkipped() {
    file("2024/05/a.csv.gz", Packing.GZIP.pack(TICKS));
    file("2024/05/a.csv.gz.CHECKSUM", "0123 a.csv.gz");
    file("2024/holiday.csv.gz", Packing.GZIP.pack(""));
    file("b.csv", HEADER + trades("ZINC", 2));
    file("README", "Hello");
    file(".DS_Store", new byte[8]);

    Run run = wick("ticks", dir);

    assertThat(run.result()).isEqualTo(TICKS + trades("ZINC", 2));
    assertThat(run.err()).contains("Skipped 3 ", "README", "holiday.csv.gz");
  }

  @Test
  void globsMatchAsAShellsDo() {
    for (String name :
        List.of("A.csv", "B.txt", "deep/C.csv", "deep/er/D.csv", ".checkpoints/E.csv")) {
      file(name, "time,price\n2024-05-14,7\n");
    }

    assertThat(wick("ticks", dir.resolve("*.csv")).column("sym")).containsExactly("A");
    assertThat(wick("ticks", dir.resolve("?.{csv,txt}")).column("sym")).containsExactly("A", "B");
    assertThat(wick("ticks", dir.resolve("**/*.csv")).column("sym")).containsExactly("A", "C", "D");
    wick("ticks", dir.resolve("*.zip")).refused("no file matches");
  }

  @Test
  void aMissingFileOrAFolderWithNoDataIsAnError() {
    wick("ticks", dir.resolve("gone.csv")).refused("gone.csv", "no such file");
    wick("ticks", dir).refused("no data files");
  }

  @Test
  void aWorkbookIsRefusedByName() {
    wick("ticks", file("a.xlsx", Packing.zip(Map.of("xl/workbook.xml", new byte[1]))))
        .refused("Excel workbook", "CSV");
  }
}
