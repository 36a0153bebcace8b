package wick.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static wick.cli.Run.wick;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import wick.fetch.Site;

/// Real processes on one store: at once, killed, and short of memory.
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class StoreIT extends WithStore {
  private static final Path WICK = Path.of("../bin/wick").toAbsolutePath().normalize();
  private static final int ROWS = 60_000;

  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void endProcesses() throws InterruptedException {
    for (Process process : started) {
      process.destroyForcibly().waitFor();
    }
  }

  /// The launcher becomes the JVM, so the process is Wick itself.
  private Process start(String javaOptions, Object... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(WICK.toString()));
    command.addAll(Run.words(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(log(started.size()).toFile());
    builder.environment().put("WICK_STORE", store().toString());
    builder.environment().put("WICK_JAVA_OPTS", javaOptions);
    started.add(builder.start());
    return started.getLast();
  }

  private Path log(int process) {
    return dir.resolve(process + ".log");
  }

  private void assertSucceeds(Process process) throws IOException, InterruptedException {
    assertThat(process.waitFor()).as(Files.readString(log(started.indexOf(process)))).isZero();
  }

  /// [#ROWS] trades over three months, so that a load has several files to commit.
  private Path quarter(String symbol) {
    return file(
        symbol + ".csv",
        HEADER + lines(ROWS, row -> (1_704_067_200 + 120 * row) + "," + symbol + ",1.5,1"));
  }

  /// How many symbols a store's table has, each of which must have been loaded whole and once.
  private static int wholeLoads(Path store) {
    Run bars = wick("bars --table t --every 12mo --where size=1 --store", store);
    assertThat(bars.column("count")).containsOnly(String.valueOf(ROWS));
    return bars.rows().size();
  }

  private static void assertSound(Path store) throws IOException {
    assertThat(wick("table verify --store", store).result()).isEqualTo("t is sound.\n");
    Path folder = store.resolve("tables/default/t");
    assertThat(filesIn(folder)).allMatch(file -> file.toString().endsWith(".parquet"));
    assertThat(wick("bars --every 1d --append", folder).result())
        .isEqualTo(wick("bars --every 1d --table t --store", store).result());
  }

  @Test
  void processesThatMakeOneStoreTogetherLoadEachRowOnce() throws Exception {
    Path first = quarter("A");
    for (Path file : List.of(first, first, quarter("B"), quarter("C"))) {
      start("", "load t", file);
    }
    for (Process process : started) {
      assertSucceeds(process);
    }

    assertThat(wholeLoads(store())).isEqualTo(3);
    assertThat(stored("table history t").column("version")).containsExactly("1", "2", "3");
    assertSound(store());
  }

  @Test
  void readersAndBackupsSeeWholeLoadsWhileOtherProcessesWrite() throws Exception {
    stored("load t", quarter("A")).result();
    start("", "load t --commit-each-file", quarter("B"), quarter("C"), quarter("D"));
    start("", "load t --commit-each-file", quarter("E"), quarter("F"), quarter("G"));
    start("", "table compact t --all");
    List<Path> backups = new ArrayList<>();

    int seen = 0;
    while (started.stream().anyMatch(Process::isAlive)) {
      int now = wholeLoads(store());
      assertThat(now).isGreaterThanOrEqualTo(seen);
      if (now > seen) {
        backups.add(dir.resolve("backup-" + now));
        stored("backup", backups.getLast()).result();
      }
      seen = now;
    }
    for (Process process : started) {
      assertSucceeds(process);
    }

    assertThat(wholeLoads(store())).isEqualTo(7);
    assertSound(store());
    Path more = quarter("H");
    for (Path backup : backups) {
      Files.move(store(), dir.resolve("before-" + backup.getFileName()));
      Files.move(backup, store());
      int restored = wholeLoads(store());
      assertSound(store());
      stored("load t", more).result();
      assertThat(wholeLoads(store())).isEqualTo(restored + 1);
    }
  }

  @Test
  void aKilledLoadIsWholeOrAbsentAndNeedsNoRepair() throws Exception {
    stored("load t", quarter("A")).result();
    Path data = store().resolve("data");
    Path january = store().resolve("tables/default/t/month=2024-01");

    // A load first makes a folder for its files, and ends by linking them into the table's.
    int round = 0;
    for (Path watched : List.of(data, january, data, january)) {
      int before = wholeLoads(store());
      Path file = quarter("S" + round);
      List<String> known = names(watched);
      Process load = start("", "load t", file);
      while (load.isAlive() && known.containsAll(names(watched))) {
        Thread.onSpinWait();
      }
      Site.pause(round++ == 2 ? 400 : 0);
      load.destroyForcibly().waitFor();

      assertThat(wholeLoads(store())).isBetween(before, before + 1);
      assertSound(store());
      stored("load t", file).result();
      assertThat(wholeLoads(store())).isEqualTo(before + 1);
    }

    stored("backup", dir.resolve("copy")).result();
    assertThat(filesIn(data)).as("no litter").hasSameSizeAs(filesIn(dir.resolve("copy/data")));
  }

  private static List<String> names(Path folder) {
    return List.of(requireNonNull(folder.toFile().list()));
  }

  @Test
  void unsortedInputSeveralTimesTheHeapIsLoadedAndThenKnown() throws Exception {
    int rows = 2_400_000;
    Path file = dir.resolve("a.csv");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(HEADER);
      for (long step = 0; step < rows; step++) {
        out.write(tick((int) (step * 1_000_003 % rows)) + "\n");
      }
    }
    assertThat(Files.size(file)).isGreaterThan(3 * (32 << 20));

    assertSucceeds(start("-Xmx32m", "load t", file));
    assertSucceeds(start("-Xmx32m", "load t", file));
    assertSucceeds(start("-Xmx32m", "ticks --table t -o", dir.resolve("out.csv")));

    try (BufferedReader in = Files.newBufferedReader(dir.resolve("out.csv"))) {
      assertEquals(HEADER.strip(), in.readLine());
      for (int row = 0; row < rows; row++) {
        assertEquals(tick(row), in.readLine());
      }
      assertThat(in.readLine()).isNull();
    }
  }

  private static String tick(int row) {
    return Instant.ofEpochSecond(1_715_644_800 + row)
        + ",ACME,"
        + (1000 + row % 1000)
        + ".0625,12500";
  }
}
