package wick.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import wick.data.Rows;
import wick.data.Text;
import wick.data.Zone;
import wick.write.Format;
import wick.write.Output;

/// Keeps the bad rows that were left out in a file.
final class Rejects {
  private static final String USUAL_NAME = "wick-rejects.csv";

  private Rejects() {}

  static boolean areWanted(Arguments arguments) {
    return arguments.has(Flag.SKIP_BAD_ROWS) || arguments.has(Flag.REJECTS);
  }

  /// A new file of the usual name, in the folder of `output` if that is a plain file.
  static Path beside(@Nullable Path output) {
    return unused(
        output == null || output.startsWith("/dev")
            ? Path.of(USUAL_NAME)
            : output.resolveSibling(USUAL_NAME));
  }

  /// `wanted` or, if there is such a file, its name with a number.
  static Path unused(Path wanted) {
    String name = wanted.getFileName().toString();
    Path file = wanted;
    for (int number = 2; Files.isRegularFile(file); number++) {
      file = wanted.resolveSibling(name.replaceFirst("(\\.[^.]*)?$", "-" + number + "$1"));
    }
    return file;
  }

  /// Says so even under `--quiet`: the result is then not the whole input's.
  static void keep(Rows rows, Path file, Terminal terminal) {
    long count = new Output(Format.CSV, Zone.UTC, 1).write(rows, file, _ -> {});
    report(count, file, terminal);
  }

  static void report(long count, Path file, Terminal terminal) {
    terminal.note("Skipped " + Text.count(count, "bad row") + ", kept in " + file + ".");
  }
}
