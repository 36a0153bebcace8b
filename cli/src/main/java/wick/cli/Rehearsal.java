package wick.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.file.PathUtils;
import wick.data.Times;

/// Runs the usual commands once, so that the JVM can record what they load and which code is hot.
///
/// `bin/wick` runs this after each build, to make the cache that later runs start from. Code is
/// compiled for the branches seen here, so the inputs are of many kinds.
public final class Rehearsal {
  private static final int TRADES = 150_000;
  private static final long START = Times.of(LocalDate.of(2024, 3, 8));

  private final Path dir;
  private final SplittableRandom random = new SplittableRandom(1);

  private Rehearsal(Path dir) {
    this.dir = dir;
  }

  /// The argument is the folder for [NativeLibraries].
  public static void main(String[] args) throws IOException {
    NativeLibraries.unpackTo(Path.of(args[0]));
    Path dir = Files.createTempDirectory("wick-");
    try {
      new Rehearsal(dir).rehearse();
    } finally {
      PathUtils.deleteDirectory(dir);
    }
  }

  private void rehearse() throws IOException {
    // Dense enough for the archives to be inflated whole.
    run("demo", dir, "--density", "1.2");
    Path quotes = dir.resolve("currency_data");
    Path parquet = dir.resolve("quotes.parquet");
    run("bars", quotes, "--every", "1m", "--from", "2020-07");
    run("ticks", quotes, "--from", "2020-07", "-o", parquet);
    run(
        "bars",
        parquet,
        "--every",
        "1h",
        "--price",
        "mid",
        "--sym",
        "EUU/UDD",
        "--format",
        "jsonl");

    Path trades = Files.createDirectory(dir.resolve("trades"));
    for (int day = 0; day < 2; day++) {
      writeTrades(trades.resolve(day + ".csv"), day, 3 + 500 * day, "%s,%s,%s,%s", false);
    }
    run("bars", trades, "--every", "15m");
    run("ticks", trades);
    Path shuffled = writeTrades(dir.resolve("shuffled.csv"), 0, 1, "\"%s\",\"%s\",%s,%s", true);
    run("bars", shuffled, "--every", "1m", "--tz", "America/New_York", "--fill", "previous");
    run("ticks", gzip(shuffled), "--order", "time", "--format", "table");

    Path small = Files.createDirectory(dir.resolve("small"));
    for (int file = 0; file < 20; file++) {
      Files.writeString(
          small.resolve("ETH" + file + "EUR.csv"), "1501603433,250.5,0.25\n".repeat(500));
    }
    run("bars", small, "--every", "1w", "-o", dir.resolve("bars.csv"));
    rehearseStore(quotes, trades, shuffled);
    run("inspect", shuffled);
    run("bars", "--help");
  }

  private void rehearseStore(Path quotes, Path trades, Path shuffled) {
    String store = "--store=" + dir.resolve("store");
    run("load", "fx", quotes, store);
    run("load", "trades", trades, store);
    run("load", "shuffled", shuffled, store, "--partition-by", "date");
    for (String table : List.of("fx", "trades")) {
      run("bars", "--table", table, store, "--every", "1d", "--explain");
      run("bars", "--table", table, store, "--every", "10s", "--from", "2020-12-10T10:30");
      run("ticks", "--table", table, store, "--from", "2020-12-30", "--limit", "50000");
      run("ticks", "--table", table, store, "--last");
    }
    run("table", "show", "fx", store);
    run("table", "list", store);
  }

  private Path writeTrades(Path file, int day, int symbols, String pattern, boolean shuffled)
      throws IOException {
    List<String> around = List.of(pattern.split("%s", -1));
    StringBuilder text = new StringBuilder("time,sym,price,size\n");
    for (int row = 0; row < TRADES; row++) {
      long place = shuffled ? random.nextInt(TRADES) : row;
      long time =
          START
              + day * Times.DAY
              + place * 500 * Times.MILLI
              + random.nextInt(1, 999) * Times.MICRO;
      text.append(around.get(0)).append(Times.toInstant(time));
      text.append(around.get(1)).append('S').append(random.nextInt(symbols));
      text.append(around.get(2)).append(random.nextInt(9_000, 11_000) / 100.0);
      text.append(around.get(3)).append(BigDecimal.valueOf(random.nextInt(1, 900), 2 * day));
      text.append('\n');
    }
    return Files.writeString(file, text);
  }

  private static Path gzip(Path file) throws IOException {
    Path packed = Path.of(file + ".gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(file, out);
    }
    return packed;
  }

  private static void run(Object... args) {
    if (Main.run(Stream.of(args).map(String::valueOf).toList(), Terminal.ofProcess()) != 0) {
      throw new IllegalStateException("failed: " + List.of(args));
    }
  }
}
