package wick.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.file.PathUtils;

/// Runs the usual commands once, so that the JVM can record what they load and which code is hot.
///
/// `bin/wick` runs this after each build, to make the cache that later runs start from.
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Path dir = Files.createTempDirectory("wick-");
    try {
      Path quotes = dir.resolve("currency_data");
      run("demo", dir);
      Path trades = dir.resolve("trades.csv");
      run(
          "ticks",
          quotes,
          "--from",
          "2020-12",
          "--columns",
          "time,sym,bid,ask",
          "--order",
          "time",
          "-o",
          trades);
      run(
          "bars",
          trades,
          "--input-columns",
          "time,sym,price,size",
          "--every",
          "1m",
          "--tz",
          "America/New_York",
          "--fill",
          "previous");
      run(
          "bars",
          gzip(trades),
          "--every",
          "1h",
          "--price",
          "mid",
          "--sym",
          "EUU/UDD",
          "--format",
          "jsonl");
      Path bare = Files.writeString(dir.resolve("kraken-ETHEUR.csv"), "1501603433,250.5,0.25\n");
      run("bars", bare, "--every", "1w", "--input-columns", "time,price,size", "--format", "table");
      run("inspect", trades);
      run("bars", "--help");
    } finally {
      PathUtils.deleteDirectory(dir);
    }
  }

  private static Path gzip(Path file) throws IOException {
    Path packed = Path.of(file + ".gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(file, out);
    }
    return packed;
  }

  private static void run(Object... args) {
    Terminal process = Terminal.ofProcess();
    if (Main.run(Stream.of(args).map(String::valueOf).toList(), process) != 0) {
      throw new IllegalStateException("failed: " + List.of(args));
    }
  }
}
