package wick.store;

import static java.util.stream.Collectors.toSet;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import wick.data.Batch;
import wick.data.Names;
import wick.parquet.Grain;
import wick.parquet.PageIndex;
import wick.parquet.PageWriter;

/// The folder that one change writes its files in. It counts as litter until a commit claims it.
/// Any thread may write.
final class Workspace implements AutoCloseable {
  private static final int FEW_SYMBOLS = 16;
  private static final int BUFFER_BYTES = 256 << 10;

  private final Store store;
  private final String name = UUID.randomUUID().toString().replace("-", "").substring(16);
  private final Path folder;
  private final Closeable lock;
  private final AtomicInteger files = new AtomicInteger();
  private final Set<Path> synced = ConcurrentHashMap.newKeySet();

  Workspace(Store store) throws IOException {
    this.store = store;
    this.folder = store.folder().data().resolve(name);
    this.lock = store.locks().take(name);
    try {
      store.catalog().addLitter(name);
      store.disk().ensureFolder(folder);
      store
          .disk()
          .sync(store.folder().root()); // Whoever made the data folder may have been killed first.
    } catch (IOException | RuntimeException | Error e) {
      lock.close();
      throw e;
    }
  }

  String name() {
    return name;
  }

  /// Writes sorted ticks of one partition, of which there is at least one, with their summaries.
  StoredFile write(Batch ticks, TableForm form, String partition, PageWriter writer)
      throws IOException {
    String file = name + "/" + files.incrementAndGet();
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
    Path path = Part.path(store.folder().data(), file, width);
    CRC32C checksum = new CRC32C();
    PageIndex pages;
    try (OutputStream out =
        new BufferedOutputStream(
            new CheckedOutputStream(store.disk().create(path), checksum), BUFFER_BYTES)) {
      pages = writer.write(stored, 0, stored.rows(), unit, grainOf(rows), out);
    }
    byte[] index = PartIndex.encode(rows, pages);
    return new Part(
        path, width, rows.rows(), Files.size(path), checksum.getValue(), mixed, () -> index);
  }

  /// Where symbols have few rows each, a query of one should not have to unpack dozens of others.
  private static Grain grainOf(Batch rows) {
    int symbols = PartIndex.symbolStarts(rows.symbols(Names.SYM).codes(), rows.rows()).length - 1;
    return rows.rows() / symbols < Slice.OWN_SLICE_ROWS && symbols > FEW_SYMBOLS
        ? Grain.FINE
        : Grain.COARSE;
  }

  void sync(StoredFile file) throws IOException {
    for (Part part : file.parts()) {
      if (!synced.contains(part.path())) {
        store.disk().sync(part.path());
        synced.add(part.path());
      }
    }
  }

  /// Deletes a file that has been written again, if it is one of this folder's.
  void discard(StoredFile file) throws IOException {
    for (Part part : file.isStaged() ? file.parts() : List.<Part>of()) {
      store.disk().delete(part.path());
    }
  }

  /// Leaves just these files in the folder, and makes them last.
  void keepOnly(List<StoredFile> kept) throws IOException {
    Set<Path> paths =
        kept.stream().flatMap(file -> file.parts().stream()).map(Part::path).collect(toSet());
    for (Path path : Disk.list(folder)) {
      if (!paths.contains(path)) {
        store.disk().delete(path);
      }
    }
    for (StoredFile file : kept) {
      sync(file);
    }
    store.disk().sync(folder);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
