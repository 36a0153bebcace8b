package wick.flux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Stream;
import wick.flux.eval.RunSettings;
import wick.flux.syntax.FluxException;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableStream;
import wick.flux.value.FluxTime;

/// Runs scripts with the everyday packages imported, at noon on Monday 4 March 2024.
final class Evaluation {
  static final RunSettings SETTINGS =
      RunSettings.at(FluxTime.parse("2024-03-04T12:00:00Z").nanos());

  /// After the script, so that its lines and columns stay as written.
  private static final String IMPORTS =
      Stream.of("array", "csv", "date", "dict", "math", "regexp", "strings", "timezone")
          .map(name -> "\nimport \"" + name + "\"")
          .collect(joining());

  private Evaluation() {}

  static Map<String, TableStream> run(String script, RunSettings settings) {
    return Flux.parse(script + IMPORTS).run(settings);
  }

  static String csv(Map<String, TableStream> results, CsvDialect dialect) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      new AnnotatedCsv(dialect, out).write(results);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(UTF_8);
  }

  static String csv(String script) {
    return csv(run(script, SETTINGS), CsvDialect.PLAIN).replace("\r\n", "\n").strip();
  }

  /// The value of an expression as a string. Statements may come first, each ending in " ; ".
  static String stringOf(String code) {
    int cut = code.lastIndexOf(" ; ") + 1;
    String script =
        code.substring(0, cut).replace(" ; ", "\n")
            + "\nit = "
            + code.substring(cut == 0 ? 0 : cut + 1)
            + "\narray.from(rows: [{v: if exists it then string(v: it) else \"null\"}])";
    try (TableCursor tables = run(script, SETTINGS).get("_result").open()) {
      FluxTable table = tables.next();
      return requireNonNullElse((String) table.head().get(table.next(), "v", 0), "");
    }
  }

  static String failureOf(String script) {
    try {
      return "no failure: " + csv(script);
    } catch (FluxException e) {
      return e.getMessage();
    }
  }
}
