package wick.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Progress;
import wick.data.Resources;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.Zone;
import wick.query.Answer;
import wick.query.FileQueries;
import wick.query.Query;
import wick.query.ReadPolicy;
import wick.read.ScanReport;
import wick.read.Source;
import wick.write.Format;
import wick.write.Output;

/// What `bars` and `ticks` share: read the sources, answer the query, write the result.
final class QueryRunner {
  private QueryRunner() {}

  static void run(Query query, Arguments arguments, Terminal terminal) {
    List<String> sources = arguments.operands(1, Integer.MAX_VALUE);
    Path file = arguments.value(Flag.OUTPUT, Path::of);
    file = file != null && file.toString().equals("-") ? null : file;
    Resources resources = arguments.resources();
    Output output = output(arguments, file, query.zone(), resources, terminal);
    Path rejects = arguments.value(Flag.REJECTS, Path::of);
    Stream.of(file, rejects).filter(Objects::nonNull).forEach(Output::checkWritable);
    ReadPolicy policy =
        new ReadPolicy(
            arguments.has(Flag.SKIP_BAD_ROWS) || rejects != null, arguments.has(Flag.APPEND));
    boolean quiet = arguments.has(Flag.QUIET);
    try (Source source =
            Source.open(sources, QueryFlags.hints(arguments), terminal.in(), resources);
        ProgressDisplay progress = terminal.progress(quiet)) {
      Stream.of(file, rejects)
          .filter(Objects::nonNull)
          .forEach(written -> refuseToReplace(source, written));
      try (Answer answer = FileQueries.answer(source, query, policy, progress)) {
        progress.clear();
        if (!quiet) {
          answer.notes().forEach(terminal::note);
        }
        keepRejects(answer.report(), rejects, file, terminal);
        if (file == null) {
          output.write(answer.rows(), terminal.out(), _ -> {});
        } else {
          progress.begin(Progress.Stage.WRITING, answer.roughRows());
          output.write(answer.rows(), file, progress::advance);
        }
      }
    }
  }

  private static Output output(
      Arguments arguments, @Nullable Path file, Zone zone, Resources resources, Terminal terminal) {
    boolean onScreen = file == null && terminal.isOutputOnScreen();
    Format format = arguments.value(Flag.FORMAT, Format::named);
    if (format == null) {
      format = file != null ? Format.ofFile(file) : onScreen ? Format.TABLE : Format.CSV;
    }
    if (onScreen && format == Format.PARQUET) {
      throw new UsageException(
          "Parquet cannot be shown on a terminal", "write it to a file with -o");
    }
    Output output = new Output(format, zone, resources.threads());
    return onScreen ? output.forTerminal() : output;
  }

  private static void refuseToReplace(Source source, Path written) {
    if (source.reads(written)) {
      throw new UsageException(
          "the output would replace " + written + ", which is among the files to read",
          "write to another folder or, if it is the result of an earlier run, delete it first");
    }
  }

  /// Says so even under `--quiet`: the result is then not the whole input's.
  private static void keepRejects(
      ScanReport report, @Nullable Path asked, @Nullable Path output, Terminal terminal) {
    if (report.badRows() == 0) {
      return;
    }
    Path file =
        asked != null
            ? asked
            : unusedName(output != null && !output.startsWith("/dev") ? output : Path.of("here"));
    new Output(Format.CSV, Zone.UTC, 1).write(report.rejects(), file, _ -> {});
    terminal.note("Skipped " + Text.count(report.badRows(), "bad row") + ", kept in " + file + ".");
  }

  private static Path unusedName(Path sibling) {
    Path file = sibling.resolveSibling("wick-rejects.csv");
    for (int number = 2; Files.exists(file); number++) {
      file = sibling.resolveSibling("wick-rejects-" + number + ".csv");
    }
    return file;
  }
}
