package wick.store;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import wick.data.Batch;
import wick.data.Names;
import wick.parquet.FileBytes;
import wick.parquet.Grain;
import wick.parquet.PageIndex;
import wick.parquet.PageWriter;

/// Where new files are put. Any thread may write.
abstract class Shelf {
  private static final int FEW_SYMBOLS = 16;

  /// Keeps each file in the heap for as long as it is in use.
  static final Shelf MEMORY =
      new Shelf() {
        private final AtomicLong files = new AtomicLong();

        @Override
        String newName() {
          return "unflushed/" + files.incrementAndGet();
        }

        @Override
        Part.Blob put(String file, long width, IOConsumer<OutputStream> content)
            throws IOException {
          ByteArrayOutputStream out = new ByteArrayOutputStream();
          content.accept(out);
          return new Part.Blob(Path.of(file), out.size(), 0, FileBytes.of(out.toByteArray()));
        }
      };

  abstract String newName();

  abstract Part.Blob put(String file, long width, IOConsumer<OutputStream> content)
      throws IOException;

  /// Writes sorted ticks of one partition, of which there is at least one, with their summaries.
  final StoredFile write(Batch ticks, TableForm form, String partition, PageWriter writer)
      throws IOException {
    String file = newName();
    Part part =
        write(file, Part.TICKS, false, ticks, form.toStored(ticks), form.timeUnit(), writer);
    List<Part> summaries = new ArrayList<>();
    for (Summaries.Summary summary : Summaries.of(form, ticks)) {
      summaries.add(
          write(
              file,
              summary.width(),
              summary.mixed(),
              summary.rows(),
              summary.rows(),
              TimeUnit.MILLISECONDS,
              writer));
    }
    PartIndex index = part.index();
    Tally all =
        IntStream.range(0, index.symbols())
            .mapToObj(index::tally)
            .reduce(Tally::plus)
            .orElseThrow();
    return new StoredFile(
        0,
        file,
        partition,
        DefinitionText.signature(form),
        all.first(),
        all.last(),
        part,
        summaries);
  }

  private Part write(
      String file,
      long width,
      boolean mixed,
      Batch rows,
      Batch stored,
      TimeUnit unit,
      PageWriter writer)
      throws IOException {
    PageIndex[] pages = new PageIndex[1];
    Part.Blob blob =
        put(
            file,
            width,
            out -> pages[0] = writer.write(stored, 0, stored.rows(), unit, grainOf(rows), out));
    byte[] index = PartIndex.encode(rows, pages[0]);
    return new Part(blob, width, rows.rows(), mixed, () -> index);
  }

  /// Where symbols have few rows each, a query of one should not have to unpack dozens of others.
  private static Grain grainOf(Batch rows) {
    int symbols = PartIndex.symbolStarts(rows.symbols(Names.SYM).codes(), rows.rows()).length - 1;
    return rows.rows() / symbols < Slice.OWN_SLICE_ROWS && symbols > FEW_SYMBOLS
        ? Grain.FINE
        : Grain.COARSE;
  }
}
