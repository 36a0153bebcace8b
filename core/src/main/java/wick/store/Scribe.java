package wick.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Names;
import wick.parquet.PageWriter;
import wick.sort.Order;
import wick.sort.SortKey;
import wick.sort.Sorter;

/// Reads files into one batch, and writes one batch as files, on the caller's thread. Batches are
/// of a form's view.
public final class Scribe implements AutoCloseable {
  /// Making a writer's buffers takes longer than writing a small file.
  private static final Queue<PageWriter> SPARE = new ArrayBlockingQueue<>(2);

  private static final SortKey ORDER = new SortKey(Order.SYM, Names.SYM, Names.TIME, null);

  private final Store store;
  private final Supplier<Shelf> shelf;
  private final TableForm form;
  private final Dictionary symbols;
  private final SliceReader reader;
  private final PageWriter writer;

  Scribe(Store store, Supplier<Shelf> shelf, TableForm form, Dictionary symbols) {
    this.store = store;
    this.shelf = shelf;
    this.form = form;
    this.symbols = symbols;
    this.reader = new SliceReader(form, DefinitionText.signature(form), symbols);
    this.writer = Objects.requireNonNullElseGet(SPARE.poll(), PageWriter::new);
  }

  /// One whose files are for this process's readers, and can never be committed.
  public static Scribe inMemory(Store store, TableForm form, Dictionary symbols) {
    return new Scribe(store, () -> Shelf.MEMORY, form, symbols);
  }

  public Dictionary symbols() {
    return symbols;
  }

  /// Appends a slice's rows, in the columns that `into` has.
  public void read(Slice slice, Batch into) {
    reader.read(slice, into);
  }

  /// All rows of some files, in order.
  public Batch read(List<StoredFile> files) {
    return read(files, Extent.ALL);
  }

  public Batch read(List<StoredFile> files, Extent extent) {
    List<Slice> slices = Slice.of(files, extent);
    Batch rows = Batch.empty(form.view(), symbols);
    rows.resize(slices.stream().mapToInt(Slice::rows).sum());
    rows.clear();
    slices.forEach(slice -> read(slice, rows));
    return sorted(rows);
  }

  public static Batch sorted(Batch rows) {
    int[] order = order(rows);
    return order == null ? rows : rows.select(order, order.length);
  }

  /// The order that files have, where ties keep theirs. Null if the rows are in it.
  public static int @Nullable [] order(Batch rows) {
    return Sorter.order(rows, ORDER);
  }

  /// A file for each partition of some sorted rows.
  public List<StoredFile> write(Batch sorted) {
    if (sorted.rows() == 0) {
      return List.of();
    }
    try {
      List<StoredFile> files = new ArrayList<>();
      for (Map.Entry<String, int @Nullable []> part :
          form.partitioning().split(sorted, null).entrySet()) {
        int[] rows = part.getValue();
        files.add(
            shelf
                .get()
                .write(
                    rows == null ? sorted : sorted.select(rows, rows.length),
                    form,
                    part.getKey(),
                    writer));
      }
      return files;
    } catch (IOException e) {
      throw store.folder().cannotWrite(e);
    }
  }

  @Override
  public void close() {
    reader.close();
    if (!SPARE.offer(writer)) {
      writer.close();
    }
  }
}
