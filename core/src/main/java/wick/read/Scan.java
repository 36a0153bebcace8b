package wick.read;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import wick.data.Batch;
import wick.data.Parallel;
import wick.data.Progress;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.UsageException;
import wick.data.WickException;
import wick.read.archive.Input;
import wick.read.archive.WholeInflater;
import wick.read.layout.Reading;
import wick.read.layout.TextForm;
import wick.read.text.TextDecoder;

/// One pass over a source's files.
///
/// Each thread takes a file of its own while any is left, then helps with those still open. Of
/// several failures, the one reported is the first in file and line order, whatever the threads
/// did.
final class Scan {
  static final String OR_SKIP = ", or pass --skip-bad-rows to leave such rows out";

  /// Room outside the heap for archives inflated whole.
  private static final long INFLATE_BYTES = 640L << 20;

  private record Failure(int file, int chunk, Throwable cause) {}

  /// A chunk's first bad row.
  private static final class Bad extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient BadRow row;

    Bad(BadRow row) {
      this.row = row;
    }
  }

  private final Source source;
  private final List<Reading> readings;
  private final Guesses guesses;
  private final IntFunction<Schema> columns;
  private final boolean skipBadRows;
  private final Progress progress;
  private final long diskBytes;
  private final WholeInflater inflater;
  private final ScanReport report;
  private final List<OpenFile> files = new ArrayList<>();
  private final List<Turns> turns = new ArrayList<>();
  private final Queue<Failure> failures = new ConcurrentLinkedQueue<>();

  /// Files from this one on are of no more interest.
  private final AtomicInteger stopAt = new AtomicInteger(Integer.MAX_VALUE);

  Scan(
      Source source,
      Guesses guesses,
      IntFunction<Schema> columns,
      boolean skipBadRows,
      Progress progress) {
    this.source = source;
    this.readings = source.readings();
    this.guesses = guesses;
    this.columns = columns;
    this.skipBadRows = skipBadRows;
    this.progress = progress;
    this.diskBytes = readings.stream().mapToLong(reading -> reading.input().diskBytes()).sum();
    this.inflater =
        new WholeInflater(diskBytes, Math.min(INFLATE_BYTES, Runtime.getRuntime().maxMemory()));
    this.report = new ScanReport(readings, source.resources());
    for (int index = 0; index < readings.size(); index++) {
      int file = index;
      files.add(new OpenFile(readings.get(file), guesses.isNewestFirst(file), () -> open(file)));
    }
  }

  /// With `inTurn`, a file's batches all go to the sink of the thread that took it, in order.
  ScanReport run(Supplier<Sink> sinks, boolean inTurn) {
    progress.begin(Progress.Stage.READING, diskBytes);
    Resources resources = source.resources();
    // A small job is over before another thread has started.
    int threads =
        Math.clamp(readings.size() + diskBytes / resources.chunkBytes(), 1, resources.threads());
    try (inflater) {
      Queue<Sink> unfinished = new ConcurrentLinkedQueue<>();
      Parallel.run(
          threads,
          () -> {
            Sink sink = sinks.get();
            new Worker(sink, inTurn).run();
            if (inTurn) {
              unfinished.add(sink); // Another thread may still have a batch for it.
            } else if (failures.isEmpty()) {
              sink.finish();
            }
          });
      throwFirstFailure();
      unfinished.forEach(Sink::finish);
      boolean turned = false;
      for (int file = 0; file < readings.size(); file++) {
        turned |= guesses.correctDirection(file, report.log(file).runsNewestFirst());
      }
      if (turned) {
        throw new Replanned();
      }
      return report;
    } catch (RuntimeException e) {
      report.close();
      throw e;
    }
  }

  /// The next file that no thread has taken, or -1.
  private synchronized int take(Sink sink) {
    if (turns.size() >= Math.min(files.size(), stopAt.get())) {
      return -1;
    }
    turns.add(new Turns(sink));
    return turns.size() - 1;
  }

  private synchronized Turns turnsOf(int file) {
    return turns.get(file);
  }

  private TableReader open(int file) throws IOException {
    Reading reading = readings.get(file);
    long bytes = reading.input().diskBytes();
    DoubleConsumer advance = share -> progress.advance(Math.round(share * bytes));
    TextForm form = reading.text();
    return form == null
        ? new ParquetTables(reading, columns.apply(file), source.symbols(), advance)
        : new TextTables(
            reading.input(),
            form,
            source.resources().chunkBytes(),
            guesses.isMultiline(),
            inflater,
            advance);
  }

  private void fail(int file, int chunk, Throwable cause) {
    failures.add(new Failure(file, chunk, cause));
    // Earlier files are read on, since a fault or a wider type found there would come first.
    stopAt.accumulateAndGet(file, Math::min);
  }

  private void throwFirstFailure() {
    if (failures.isEmpty()) {
      return;
    }
    Failure first =
        Collections.min(
            failures, Comparator.comparingInt(Failure::file).thenComparingInt(Failure::chunk));
    Input input = readings.get(first.file()).input();
    long line = report.log(first.file()).firstLine(first.chunk());
    switch (first.cause()) {
      case TextTables.CutInQuotes _ -> guesses.assumeMultiline();
      case BatchDecoder.TooNarrow narrow -> guesses.widen(narrow.column, narrow.type);
      case Bad bad -> {
        input.verify();
        throw new WickException(bad.row.problem(), bad.row.remedy() + OR_SKIP)
            .at(input.name() + (input.isParquet() ? ", row " : ":") + (line + bad.row.line()));
      }
      case IOException e -> throw input.failure(e).at(input.name());
      case UsageException e -> throw e;
      case WickException e -> throw e.at(input.name());
      default -> throw Parallel.unchecked(first.cause());
    }
    throw new Replanned();
  }

  private final class Worker {
    private final Sink sink;
    private final boolean inTurn;
    private final TableReader.Workspace workspace = new TableReader.Workspace();
    private final TextDecoder textDecoder = new TextDecoder(source.symbols());
    private final Map<Schema, Batch> batches = new HashMap<>();

    Worker(Sink sink, boolean inTurn) {
      this.sink = sink;
      this.inTurn = inTurn;
    }

    void run() {
      for (int file = take(sink); file >= 0; file = take(sink)) {
        read(file);
      }
      for (int file = 0; file < Math.min(files.size(), stopAt.get()); file++) {
        if (!files.get(file).hasEnded()) {
          read(file);
        }
      }
    }

    private void read(int file) {
      OpenFile open = files.get(file);
      workspace.index = 0;
      try {
        TableReader reader = open.join();
        if (reader != null) {
          try (Closeable _ = open::leave) {
            readChunks(file, reader);
          }
        }
      } catch (IOException | RuntimeException | Error e) {
        fail(file, workspace.index, e);
        open.abandon(workspace.index);
        turnsOf(file).abandon();
      }
    }

    private void readChunks(int file, TableReader reader) throws IOException {
      Batch room =
          batches.computeIfAbsent(
              columns.apply(file), schema -> Batch.empty(schema, source.symbols()));
      BatchDecoder decoder = new BatchDecoder(readings.get(file), guesses, textDecoder, room);
      for (Table table; file < stopAt.get() && (table = reader.next(workspace)) != null; ) {
        int chunk = workspace.index;
        List<BadRow> bad = new ArrayList<>();
        Batch batch = decoder.decode(table, files.get(file).clock(chunk), bad);
        if (!bad.isEmpty() && !skipBadRows) {
          throw new Bad(bad.getFirst());
        }
        report.add(file, chunk, table.lines(), batch, bad);
        boolean backwards = guesses.isNewestFirst(file);
        Consumer<Sink> delivery =
            to -> {
              if (batch.rows() > 0) {
                to.accept(file, backwards ? ~chunk : chunk, backwards ? batch.reversed() : batch);
              }
            };
        if (inTurn) {
          turnsOf(file).take(chunk, delivery);
        } else {
          delivery.accept(sink);
        }
      }
    }
  }
}
