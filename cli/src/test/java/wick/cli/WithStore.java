package wick.cli;

import static wick.cli.Run.wick;

import java.io.IOException;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// A store of its own for each test. Most tests need one table, and call it `t`.
abstract class WithStore extends WithFolder {
  private int written;

  Path store() {
    return dir.resolve("store");
  }

  /// As [Run#wick], on this test's store.
  Run stored(Object... arguments) {
    return wick(Stream.concat(Stream.of(arguments), Stream.of("--store", store())).toArray());
  }

  /// Loads a new file that holds `text` into `t`.
  Run load(String text, Object... flags) {
    Path file = file("in/" + ++written + ".csv", text);
    return stored(Stream.concat(Stream.of("load t", file), Stream.of(flags)).toArray());
  }

  Run ticks(Object... flags) {
    return stored(Stream.concat(Stream.of("ticks --table t"), Stream.of(flags)).toArray());
  }

  Run bars(String flags) {
    return stored("bars --table t", flags);
  }

  /// The files of `t` as other programs see them, oldest month first.
  List<Path> publicFiles() throws IOException {
    return filesIn(store().resolve("tables/default/t"));
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /// Trades of one share of ACME at `price`, at noon on some days of May 2024.
  static String days(int price, int... days) {
    return lines(days.length, at -> noon(days[at]) + ",ACME," + price + ",1");
  }

  static String noon(int day) {
    return "2024-05-" + (day < 10 ? "0" : "") + day + "T12:00:00Z";
  }

  /// An argument that is not split at its spaces.
  static Object word(String text) {
    return CharBuffer.wrap(text);
  }
}
