package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import wick.data.Progress;
import wick.data.Rows;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.Zone;
import wick.query.Answer;
import wick.write.Format;
import wick.write.Output;

/// Where a result goes, and in which format.
///
/// @param file null for standard output
record Destination(@Nullable Path file, Output output) {
  /// Refuses at once a file that plainly cannot be written.
  static Destination of(Arguments arguments, Zone zone, Terminal terminal) {
    Path named = arguments.value(Flag.OUTPUT, Path::of);
    Path file = named != null && named.toString().equals("-") ? null : named;
    Output output = output(arguments, file, zone, terminal);
    if (file != null) {
      Output.checkWritable(file);
    }
    return new Destination(file, output);
  }

  static Output output(Arguments arguments, @Nullable Path file, Zone zone, Terminal terminal) {
    boolean onScreen = file == null && terminal.isOutputOnScreen();
    Format format = arguments.value(Flag.FORMAT, Format::named);
    if (format == null) {
      format = file != null ? Format.ofFile(file) : onScreen ? Format.TABLE : Format.CSV;
    }
    if (onScreen && !format.isText()) {
      throw new UsageException(
          (format == Format.PARQUET ? "Parquet" : "Arrow") + " cannot be shown on a terminal",
          "write it to a file with -o");
    }
    Output output =
        new Output(
            file == null ? format : format.inFile(file), zone, arguments.resources().threads());
    return onScreen ? output.forTerminal() : output;
  }

  /// Shows a small table: aligned on a terminal, and as CSV when piped.
  static void show(Rows rows, Arguments arguments, Terminal terminal) {
    output(arguments, null, Zone.UTC, terminal).write(rows, terminal.out(), _ -> {});
  }

  /// What a server is told, so that it writes what this would.
  String formatName() {
    return output.format().name().toLowerCase(Locale.ROOT);
  }

  /// Passes on what a server wrote. It is not trusted to steer a terminal.
  void copy(InputStream result, Terminal terminal) {
    if (file != null) {
      Output.copy(result, file);
    } else if (terminal.isOutputOnScreen()) {
      new BufferedReader(new InputStreamReader(result, UTF_8))
          .lines()
          .forEach(line -> terminal.print(Text.printable(line) + "\n"));
    } else {
      Output.copy(result, terminal.out());
    }
  }

  void write(Answer answer, Terminal terminal, Progress progress) {
    if (file == null) {
      output.write(answer.rows(), terminal.out(), _ -> {});
    } else {
      progress.begin(Progress.Stage.WRITING, answer.roughRows());
      output.write(answer.rows(), file, progress::advance);
    }
  }
}
