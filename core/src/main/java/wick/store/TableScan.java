package wick.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Parallel;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Schema;
import wick.sort.Merger;
import wick.sort.Order;
import wick.sort.Page;
import wick.sort.Ties;

/// Reads slices of one table, in parallel, and counts what it has read. Any thread may use it.
public final class TableScan implements AutoCloseable {
  /// Less than this is read before another thread has started.
  private static final int ROWS_A_THREAD = 30_000;

  /// What a row of a summary, and starting on a slice, take, counted in rows of ticks.
  private static final long SUMMARY_ROW_COST = 8;

  private static final long SLICE_COST = 2_000;

  /// A thread takes neighbouring pages, which share their dictionaries and their bars.
  private static final int MOST_SLICES_A_TURN = 16;

  private final TableForm form;
  private final long signature;

  private final Dictionary symbols;
  private final Resources resources;
  private final Queue<SliceReader> idle = new ConcurrentLinkedQueue<>();
  private final Queue<Slice> read = new ConcurrentLinkedQueue<>();

  /// Takes one thread's share of a scan.
  public interface Sink {
    /// Takes ticks or, from a summary, partial bars. Ties go by `order`, and then by row. The sink
    /// may change the batch, but must not keep it.
    void accept(Slice slice, int order, Batch batch);

    default void finish() {}
  }

  /// For the files of a snapshot, which are all of its form.
  public TableScan(Snapshot table, Dictionary symbols, Resources resources) {
    this(
        table.form(),
        table.files().isEmpty() ? 0 : table.files().getFirst().form(),
        symbols,
        resources);
  }

  TableScan(TableForm form, long signature, Dictionary symbols, Resources resources) {
    this.form = form;
    this.signature = signature;
    this.symbols = symbols;
    this.resources = resources;
  }

  /// Gives each slice to some thread's sink. Ticks come with the columns of `columns`, and partial
  /// bars with the tags among those.
  public void run(List<Slice> slices, Schema columns, Supplier<Sink> sinks) {
    long rows = 0;
    for (Slice slice : slices) {
      rows += slice.rows() * (slice.part().isSummary() ? SUMMARY_ROW_COST : 1) + SLICE_COST;
    }
    int threads = Math.clamp(rows / ROWS_A_THREAD, 1, resources.threads());
    int turn = Math.clamp(slices.size() / (4L * threads), 1, MOST_SLICES_A_TURN);
    AtomicInteger next = new AtomicInteger();
    Parallel.run(
        threads,
        () -> {
          Sink sink = sinks.get();
          try (Feed feed = new Feed(columns, sink)) {
            for (int from; (from = next.getAndAdd(turn)) < slices.size(); ) {
              for (int order = from; order < Math.min(from + turn, slices.size()); order++) {
                feed.give(slices.get(order), order);
              }
            }
          } catch (RuntimeException e) {
            next.set(slices.size());
            throw e;
          }
          sink.finish();
        });
  }

  /// The same on the caller's thread alone, and earlier files first, so that bars open in order.
  public void runHere(List<Slice> slices, Schema columns, Sink sink) {
    Integer[] orders = new Integer[slices.size()];
    Arrays.setAll(orders, order -> order);
    Arrays.sort(
        orders,
        (left, right) ->
            Long.compare(slices.get(left).file().first(), slices.get(right).file().first()));
    try (Feed feed = new Feed(columns, sink)) {
      for (int order : orders) {
        feed.give(slices.get(order), order);
      }
    }
    sink.finish();
  }

  /// Reads slices for one sink.
  private final class Feed implements AutoCloseable {
    private final SliceReader reader = borrow();
    private final Sink sink;
    private final Batch ticks;
    private final Batch bars;

    Feed(Schema columns, Sink sink) {
      this.sink = sink;
      this.ticks = Batch.empty(columns, symbols);
      this.bars = Batch.empty(SummaryColumns.of(form, columns), symbols);
    }

    void give(Slice slice, int order) {
      resources.checkpoint().run();
      boolean isSummary = slice.part().isSummary();
      Batch batch = isSummary ? bars : ticks;
      batch.clear();
      reader.read(slice, batch);
      read.add(slice);
      if (batch.rows() > 0) {
        sink.accept(slice, order, isSummary ? SummaryColumns.toPartialBars(form, batch) : batch);
      }
    }

    @Override
    public void close() {
      idle.add(reader);
    }
  }

  private SliceReader borrow() {
    SliceReader used = idle.poll();
    return used == null ? new SliceReader(form, signature, symbols) : used;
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
    resources.checkpoint().run();
    SliceReader reader = borrow();
    try {
      reader.read(slice, into);
      read.add(slice);
    } finally {
      idle.add(reader);
    }
  }

  /// A sentence on what has been read so far of a table's files.
  public String explain(Snapshot table) {
    return Explanation.of(table, List.copyOf(read));
  }

  @Override
  public void close() {
    for (SliceReader reader = idle.poll(); reader != null; reader = idle.poll()) {
      reader.close();
    }
  }
}
