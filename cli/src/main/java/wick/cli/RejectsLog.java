package wick.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Rows;
import wick.data.WickException;
import wick.data.Zone;
import wick.write.Format;
import wick.write.Output;

/// A rejects file that grows as bad rows come, since a stream may never end.
final class RejectsLog {
  private final Path file;
  private long count;

  RejectsLog(@Nullable Path wanted) {
    this.file = wanted == null ? Rejects.beside(null) : Rejects.unused(wanted);
    Output.checkWritable(file);
  }

  synchronized void add(Batch rows) {
    ByteArrayOutputStream csv = new ByteArrayOutputStream();
    new Output(Format.CSV, Zone.UTC, 1)
        .write(Rows.of(rows.schema(), TimeUnit.MILLISECONDS, List.of(rows)), csv, _ -> {});
    String text = csv.toString(UTF_8);
    try {
      Files.writeString(
          file,
          count == 0 ? text : text.substring(text.indexOf('\n') + 1),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw WickException.io("cannot write " + file, e, "give --rejects a file that you may write");
    }
    count += rows.rows();
  }

  synchronized void report(Terminal terminal) {
    if (count > 0) {
      Rejects.report(count, file, terminal);
    }
  }
}
