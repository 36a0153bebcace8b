package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static wick.cli.Run.wick;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/// A folder of its own for each test to put files in.
abstract class WithFolder {
  static final String HEADER = "time,sym,price,size\n";

  @TempDir Path dir;

  Path file(String name, String text) {
    return file(name, text.getBytes(UTF_8));
  }

  Path file(String name, byte[] bytes) {
    try {
      Path file = dir.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// The lines that `line` gives for 0 to `count - 1`.
  static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(row -> line.apply(row) + "\n").collect(joining());
  }

  /// Trades a second apart with no header, written as Wick prints them.
  static String trades(String symbol, int count) {
    return lines(
        count,
        row ->
            Instant.ofEpochSecond(1_715_680_800 + row)
                + ","
                + symbol
                + ","
                + (50 + row % 7)
                + ".25,"
                + (1 + row % 90));
  }
}
