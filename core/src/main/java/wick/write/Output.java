package wick.write;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Text;
import wick.data.WickException;
import wick.data.Zone;
import wick.parquet.ParquetWriter;

/// Writes results in one format. Immutable.
public final class Output {
  private final Format format;
  private final Zone zone;
  private final int threads;
  private final Dialect csv;

  /// Text formats print times in `zone`.
  public Output(Format format, Zone zone, int threads) {
    this(format, zone, threads, Dialect.CSV);
  }

  private Output(Format format, Zone zone, int threads, Dialect csv) {
    this.format = format;
    this.zone = zone;
    this.threads = threads;
    this.csv = csv;
  }

  /// This output with control characters spelt out in CSV too, as the other text formats have them.
  public Output forTerminal() {
    return new Output(format, zone, threads, Dialect.TERMINAL_CSV);
  }

  /// Refuses a file that plainly cannot be written, so that long work need not come first.
  public static void checkWritable(Path file) {
    open(file);
  }

  /// Writes and flushes all rows, tells `progress` the size of each piece, and returns their sum.
  /// Closes neither `rows` nor `out`.
  public long write(Rows rows, OutputStream out, LongConsumer progress) {
    try {
      return encode(rows, out, progress);
    } catch (IOException e) {
      throw failure("the output", e);
    }
  }

  /// The same, to a file that appears whole or not at all.
  public long write(Rows rows, Path file, LongConsumer progress) {
    try {
      return open(file).write(out -> encode(rows, out, progress));
    } catch (IOException e) {
      throw failure(file.toString(), e);
    }
  }

  public Format format() {
    return format;
  }

  /// Passes on a result that was written elsewhere, such as on a server.
  public static void copy(InputStream result, OutputStream out) {
    try {
      result.transferTo(out);
    } catch (IOException e) {
      throw failure("the output", e);
    }
  }

  /// The same, to a file that appears whole or not at all.
  public static void copy(InputStream result, Path file) {
    try {
      open(file).write(result::transferTo);
    } catch (IOException e) {
      throw failure(file.toString(), e);
    }
  }

  private long encode(Rows rows, OutputStream out, LongConsumer progress) throws IOException {
    Schema schema = rows.schema();
    long total =
        switch (format) {
          case TABLE -> new TableWriter(schema, zone).write(rows, out, threads, progress);
          case CSV -> new LineWriter(schema, csv, zone).write(rows, out, threads, progress);
          case JSONL ->
              new LineWriter(schema, Dialect.JSON, zone).write(rows, out, threads, progress);
          case JSON ->
              new LineWriter(schema, Dialect.JSON_ARRAY, zone).write(rows, out, threads, progress);
          case ARROW, FEATHER ->
              new ArrowWriter(rows, out, format == Format.FEATHER).write(threads, progress);
          case PARQUET -> ParquetWriter.write(rows, out, threads, progress);
        };
    out.flush();
    if (out instanceof PrintStream quiet && quiet.checkError()) {
      throw new IOException("the stream reported a failure");
    }
    return total;
  }

  private static OutputFile open(Path file) {
    try {
      return new OutputFile(file);
    } catch (IOException e) {
      throw WickException.io(
          "cannot write " + Text.printable(file.toString()),
          e,
          "give -o a file name in a folder that exists and that you may write to");
    }
  }

  private static WickException failure(String destination, IOException cause) {
    // The JDK has no exception type for a closed pipe.
    boolean closedPipe = "Broken pipe".equals(cause.getMessage());
    return WickException.io(
        "cannot write " + Text.printable(destination),
        cause,
        closedPipe
            ? "keep the program that reads it running, or ask for fewer rows with --limit"
            : "check that the disk has room, or write somewhere else");
  }
}
