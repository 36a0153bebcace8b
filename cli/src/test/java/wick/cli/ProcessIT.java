package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static wick.cli.Run.wick;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Limits;
import wick.data.Text;

/// `bin/wick` as a real process: its launcher, its streams and its memory.
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class ProcessIT extends WithFolder {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final Path WICK = ROOT.resolve("bin/wick");
  private static final String SMALL_HEAP = "WICK_JAVA_OPTS=-Xmx64m ";
  private static final String TICKS = HEADER + trades("ACME", 3);

  /// Runs a line of bash in the test's folder, where `wick` is the launcher.
  private Run shell(String line) throws IOException, InterruptedException {
    // In a file, so that the JVM's own locale cannot spoil its characters.
    Path script =
        file(".run/script", "set -o pipefail\nwick() { \"$WICK\" \"$@\"; }\n" + line + "\n");
    Path out = dir.resolve(".run/out");
    Path err = dir.resolve(".run/err");
    ProcessBuilder builder =
        new ProcessBuilder("bash", script.toString())
            .directory(dir.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("WICK", WICK.toString());
    builder.environment().keySet().removeAll(List.of("WICK_JAVA_OPTS", "JAVA_TOOL_OPTIONS"));
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      return new Run(process.waitFor(), Files.readString(out), Files.readString(err));
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  @Test
  void theLauncherWorksFromAnyFolderThroughALinkAndWithSpacesInItsPath() throws Exception {
    file("my ticks.csv", TICKS);
    Files.createSymbolicLink(dir.resolve("link"), WICK);
    Path spaced = Files.createSymbolicLink(dir.resolve("my tools"), ROOT);

    assertThat(shell("wick ticks 'my ticks.csv'").result()).isEqualTo(TICKS);
    assertThat(shell("./link ticks 'my ticks.csv'").result()).isEqualTo(TICKS);
    assertThat(shell("'my tools/bin/wick' ticks - <'my ticks.csv'").result()).isEqualTo(TICKS);
    Files.delete(spaced);
    Files.delete(dir.resolve("link"));
  }

  @Test
  void theResultDoesNotDependOnTheMachinesZoneOrLocale() throws Exception {
    file("a.csv", "TIME;PRICE;SIZE\n14 MAY 2024 23:30:00;1250,5;2\n");
    String expected = "2024-05-14T00:00:00Z,Café日本,1250.5,1250.5,1250.5,1250.5,2,1250.5,1";
    shell("mkdir in && cp a.csv in/Café日本.csv").result();

    for (String machine :
        List.of(
            "TZ=UTC LC_ALL=C.UTF-8",
            "TZ=Asia/Kathmandu LC_ALL=C WICK_JAVA_OPTS=-Duser.language=tr")) {
      assertThat(shell(machine + " wick bars in/Café日本.csv --every 1d").rows())
          .containsExactly(expected);
      assertThat(shell(machine + " wick bars in --every 1d").rows()).containsExactly(expected);
    }
    shell("rm -r in").result();
  }

  @Test
  void aFullDiskGivesAClearError() throws Exception {
    assumeTrue(new File("/dev/full").exists(), "there is no /dev/full here");
    file("a.csv", TICKS);

    shell("wick ticks a.csv >/dev/full").refused("cannot write");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.parquet"})
  void aWriteThatFailsMidwayLeavesNoPartialFile(String output) throws Exception {
    // The first run may have the launcher's cache to write. Parquet's codec is a file of 1 MB too.
    shell("wick --version").result();
    file(
        "a.csv",
        HEADER
            + lines(400_000, row -> (1_715_694_307_000L + row) + ",ACME," + Math.sqrt(row) + ",1"));
    shell("ulimit -f 2000; wick ticks a.csv -o " + output).refused("cannot write", output);
    assertThat(dir.toFile().list()).containsExactlyInAnyOrder("a.csv", ".run");
  }

  @Test
  void aClosedPipeGivesAClearError() throws Exception {
    file("a.csv", HEADER + trades("ACME", 50_000));

    shell("wick ticks a.csv | head -n 1 >/dev/null").refused("cannot write the output", "--limit");
  }

  @Test
  void aLineThatIsTooLongIsRefusedUnderASmallHeap() throws Exception {
    file("a.csv", HEADER + trades("ACME", 100) + "7".repeat(80 * Limits.LINE_BYTES));

    shell(SMALL_HEAP + "wick ticks a.csv").refused("a.csv", "a line is longer than");
  }

  @Test
  void tooManyColumnsAreRefusedUnderASmallHeap() throws Exception {
    file("a.csv", "time,price" + ",x".repeat(100 * Limits.COLUMNS) + "\n");

    shell(SMALL_HEAP + "wick ticks a.csv").refused("a.csv", "cells, and the limit is");
  }

  @Test
  void tooManySymbolsAreRefusedUnderASmallHeap() throws Exception {
    file("a.csv", HEADER + lines(500_000, row -> "1715694307,S" + row + ",1,1"));

    shell(SMALL_HEAP + "wick bars a.csv --every 1d").refused("distinct symbols");
  }

  @Test
  void tooManyFilledBarsAreRefusedUnderASmallHeap() throws Exception {
    file("a.csv", HEADER + "1990-01-01,ACME,1,1\n2024-01-01,ACME,1,1\n");

    shell(SMALL_HEAP + "wick bars a.csv --every 1ms --fill previous")
        .refused("--fill", "the limit is");
  }

  @ParameterizedTest
  @EnumSource(names = {"ZIP", "ZSTD"})
  void anArchiveThatUnpacksTooFarIsRefusedUnderASmallHeap(Packing packing) throws Exception {
    String row = "1715694307,ACME,1,1\n";
    int rows = (int) (Limits.DECOMPRESSION_GRACE_BYTES / row.length()) + 100_000;
    // Twice, since deflate alone falls just short of the limit on such rows.
    file("archive", packing.pack(packing.pack(HEADER + row.repeat(rows))));

    shell(SMALL_HEAP + "wick bars archive --every 1d").refused("archive", "times its size");
  }

  @Test
  void unsortedInputSeveralTimesTheHeapGivesTheRightBarsAndTicks() throws Exception {
    int rows = 3_600_000;
    try (Writer out = Files.newBufferedWriter(dir.resolve("a.csv"))) {
      out.write(HEADER);
      for (long step = 0; step < rows; step++) {
        out.write(tick((int) (step * 1_000_003 % rows)) + "\n");
      }
    }
    assertThat(Files.size(dir.resolve("a.csv"))).isGreaterThan(3 * (32 << 20));

    String tiny = "WICK_JAVA_OPTS=-Xmx32m ";
    shell(tiny + "wick ticks a.csv -o ticks.csv").result();
    shell(
            tiny
                + "wick bars a.csv --every 4s --columns time,open,high,low,close,volume,count -o bars.csv")
        .result();

    assertRows("ticks.csv", rows, ProcessIT::tick);
    assertRows(
        "bars.csv",
        rows / 4,
        bar ->
            Text.format(
                "%s,%d,%d,%d,%d,10,4",
                time(4 * bar),
                price(4 * bar),
                price(4 * bar + 3),
                price(4 * bar),
                price(4 * bar + 3)));
  }

  private void assertRows(String name, int count, IntFunction<String> expected) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(dir.resolve(name))) {
      assertThat(in.readLine()).startsWith("time,");
      for (int row = 0; row < count; row++) {
        assertEquals(expected.apply(row), in.readLine());
      }
      assertThat(in.readLine()).isNull();
    }
  }

  private static String tick(int row) {
    return time(row) + ",ACME," + price(row) + "," + (1 + row % 4);
  }

  private static Instant time(int row) {
    return Instant.ofEpochSecond(1_715_644_800 + row);
  }

  private static int price(int row) {
    return 1000 + row % 1000;
  }
}
