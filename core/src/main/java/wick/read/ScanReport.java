package wick.read;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Names;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Spill;
import wick.data.TextColumn;
import wick.data.Type;
import wick.read.layout.Reading;

/// What a scan found besides its rows: each file's extent, and the bad rows that it left out.
public final class ScanReport implements AutoCloseable {
  public static final Schema REJECTS =
      Schema.of(
          new Field("file", Type.TEXT),
          new Field("line", Type.INTEGER),
          new Field("cause", Type.TEXT),
          new Field("row", Type.TEXT));

  private final List<Reading> readings;
  private final List<FileLog> logs;
  private final Spill spill;

  ScanReport(List<Reading> readings, Resources resources) {
    this.readings = readings;
    this.logs = readings.stream().map(FileLog::new).toList();
    this.spill = new Spill(resources.memoryBytes() / 16);
  }

  FileLog log(int file) {
    return logs.get(file);
  }

  void add(int file, int chunk, int lines, Batch good, List<BadRow> bad) {
    Spill.Page rejects =
        bad.isEmpty()
            ? null
            : spill.put(toBatch(readings.get(file).input().name(), bad), 0, bad.size());
    logs.get(file)
        .put(
            chunk,
            FileLog.Entry.of(lines, good.longs(Names.TIME), good.rows(), bad.size(), rejects));
  }

  static Batch toBatch(String file, List<BadRow> bad) {
    Batch batch = Batch.empty(REJECTS, new Dictionary());
    batch.resize(bad.size());
    for (int row = 0; row < bad.size(); row++) {
      ((TextColumn) batch.column("file")).set(row, file);
      batch.longs("line")[row] = bad.get(row).line();
      ((TextColumn) batch.column("cause")).set(row, bad.get(row).problem());
      ((TextColumn) batch.column("row")).set(row, bad.get(row).text());
    }
    return batch;
  }

  /// The time of the file's earliest tick, or the greatest long if it has none.
  public long earliest(int file) {
    return log(file).entries().stream()
        .mapToLong(FileLog.Entry::earliest)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  public long badRows() {
    return logs.stream()
        .flatMap(log -> log.entries().stream())
        .mapToLong(FileLog.Entry::badRows)
        .sum();
  }

  /// The bad rows in order, each with its file, line and cause. Good until this is closed.
  public Rows rejects() {
    List<Supplier<Batch>> pieces = new ArrayList<>();
    for (FileLog log : logs) {
      long line = log.firstLine(0);
      for (FileLog.Entry entry : log.entries()) {
        Spill.Page page = entry.rejects();
        long firstLine = line;
        if (page != null) {
          pieces.add(() -> read(page, firstLine));
        }
        line += entry.lines();
      }
    }
    return Rows.ofPieces(REJECTS, TimeUnit.MILLISECONDS, pieces);
  }

  private Batch read(Spill.Page page, long firstLine) {
    Batch batch = Batch.empty(REJECTS, new Dictionary());
    spill.read(page, batch);
    countLinesFrom(firstLine, batch);
    return batch;
  }

  static void countLinesFrom(long firstLine, Batch batch) {
    long[] lines = batch.longs("line");
    for (int row = 0; row < batch.rows(); row++) {
      lines[row] += firstLine;
    }
  }

  @Override
  public void close() {
    spill.close();
  }
}
