package wick.store;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Interval;
import wick.data.Parallel;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Text;
import wick.sort.Merger;
import wick.sort.Order;
import wick.sort.Page;
import wick.sort.Ties;

/// Reads slices of one table, in parallel, and counts what it has read. Any thread may use it.
public final class TableScan implements AutoCloseable {
  /// Less than this is read before another thread has started.
  private static final int ROWS_A_THREAD = 30_000;

  /// A thread takes neighbouring pages, which share their dictionaries and their bars.
  private static final int MOST_SLICES_A_TURN = 16;

  private final TableForm form;
  private final long signature;
  private final Dictionary symbols;
  private final Resources resources;
  private final Queue<SliceReader> idle = new ConcurrentLinkedQueue<>();
  private final Set<Slice> read = ConcurrentHashMap.newKeySet();

  /// Takes one thread's share of a scan.
  public interface Sink {
    /// Takes ticks or, from a summary, partial bars. Ties go by `order`, and then by row. The sink
    /// may change the batch, but must not keep it.
    void accept(Slice slice, int order, Batch batch);

    default void finish() {}
  }

  public TableScan(TableForm form, Dictionary symbols, Resources resources) {
    this.form = form;
    this.signature = DefinitionText.signature(form);
    this.symbols = symbols;
    this.resources = resources;
  }

  /// Gives each slice to some thread's sink. Ticks come with the columns of `columns`, and partial
  /// bars with the tags among those.
  public void run(List<Slice> slices, Schema columns, Supplier<Sink> sinks) {
    long rows = 0;
    for (Slice slice : slices) {
      rows += slice.rows() * (slice.part().isSummary() ? 8L : 1L) + 2_000;
    }
    int threads = Math.clamp(rows / ROWS_A_THREAD, 1, resources.threads());
    int turn = Math.clamp(slices.size() / (4L * threads), 1, MOST_SLICES_A_TURN);
    AtomicInteger next = new AtomicInteger();
    Parallel.run(
        threads,
        () -> {
          Sink sink = sinks.get();
          Batch ticks = Batch.empty(columns, symbols);
          Batch bars = Batch.empty(SummaryColumns.of(form, columns), symbols);
          try {
            for (int from; (from = next.getAndAdd(turn)) < slices.size(); ) {
              for (int order = from; order < Math.min(from + turn, slices.size()); order++) {
                Slice slice = slices.get(order);
                Batch batch = slice.part().isSummary() ? bars : ticks;
                batch.clear();
                read(slice, batch);
                if (batch.rows() > 0) {
                  sink.accept(
                      slice,
                      order,
                      slice.part().isSummary() ? SummaryColumns.toPartialBars(form, batch) : batch);
                }
              }
            }
          } catch (RuntimeException e) {
            next.set(slices.size());
            throw e;
          }
          sink.finish();
        });
  }

  /// The ticks of some slices in order, with [Ties#COLUMN] after `columns`. The first of `origins`
  /// is origin 0, and so on.
  ///
  /// @param filter is applied to each slice's rows, on any thread, and keeps their order
  public Rows sorted(
      List<List<Slice>> origins,
      Schema columns,
      Order order,
      long limit,
      @Nullable UnaryOperator<Batch> filter) {
    List<Page> pages = new ArrayList<>();
    for (int origin = 0; origin < origins.size(); origin++) {
      for (Slice slice : origins.get(origin)) {
        long tie = Ties.of(origin, pages.size());
        pages.add(slice.asPage(order, symbols, into -> load(slice, columns, filter, tie, into)));
      }
    }
    Batch template = Batch.empty(columns.with(Ties.COLUMN), symbols);
    return Merger.merge(template, Ties.key(order), pages, form.timeUnit(), limit, resources);
  }

  private void load(
      Slice slice, Schema columns, @Nullable UnaryOperator<Batch> filter, long tie, Batch into) {
    int at = into.rows();
    Batch untied = into.project(columns);
    if (filter == null) {
      read(slice, untied);
    } else {
      Batch all = untied.emptyCopy();
      read(slice, all);
      Batch kept = filter.apply(all);
      untied.append(kept, 0, kept.rows());
    }
    into.resize(untied.rows());
    Arrays.fill(into.longs(Ties.COLUMN.name()), at, into.rows(), tie);
  }

  /// Appends a slice's rows.
  void read(Slice slice, Batch into) {
    SliceReader used = idle.poll();
    SliceReader reader = used == null ? new SliceReader(form, signature, symbols) : used;
    try {
      reader.read(slice, into);
      read.add(slice);
    } finally {
      idle.add(reader);
    }
  }

  /// A sentence on what has been read so far of a table's files.
  public String explain(Snapshot table) {
    List<Slice> slices = List.copyOf(read);
    long partitions = table.files().stream().map(StoredFile::partition).distinct().count();
    StringJoiner parts = new StringJoiner(", and ", ": ", ".").setEmptyValue(".");
    new TreeMap<>(slices.stream().collect(groupingBy(slice -> slice.part().width())))
        .forEach((width, some) ->
            parts.add(
                Text.format(
                    "%s in %s of %s",
                    Text.count(some.stream().mapToLong(Slice::rows).sum(), "row"),
                    Text.count(
                        some.stream()
                            .map(slice -> List.of(slice.part(), slice.page()))
                            .distinct()
                            .count(),
                        "page"),
                    width == Part.TICKS ? "ticks" : Interval.ofNanos(width) + " summaries")));
    return Text.format(
        "Read %,d of %s and %,d of %s of %s, version %d%s",
        slices.stream().map(slice -> slice.file().partition()).distinct().count(),
        Text.count(partitions, "partition"),
        slices.stream().map(slice -> slice.file().name()).distinct().count(),
        Text.count(table.files().size(), "file"),
        table.name(),
        table.version(),
        parts);
  }

  @Override
  public void close() {
    for (SliceReader reader = idle.poll(); reader != null; reader = idle.poll()) {
      reader.close();
    }
  }
}
