package wick.store;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Names;
import wick.data.Parallel;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.parquet.PageWriter;
import wick.sort.Order;
import wick.sort.SortKey;
import wick.sort.Sorter;

/// Turns rows in any order and any number into sorted files, each of one partition.
///
/// Each lane gathers a run of rows, which other threads then sort and write. Files of different
/// runs may overlap. [#files] lists them in the order of their ties.
public final class Stager implements AutoCloseable {
  /// A run of interleaved symbols is twice as long, to give each a stretch that is worth its index.
  private static final int RUN_ROWS = 1 << 20;

  /// A run that is this part of a full one makes a file worth keeping as it is.
  private static final int WORTHWHILE_SHARE = 8;

  private static final int SPARE_ROWS = 1 << 16;

  private final Workspace workspace;
  private final Schema view;
  private final Dictionary symbols;
  private final UnaryOperator<Batch> rule;
  private final long mostRunBytes;
  private final ExecutorService pool;
  private final Semaphore room;
  private final Queue<Batch> spareRuns = new ConcurrentLinkedQueue<>();
  private final Queue<Tools> spareTools = new ConcurrentLinkedQueue<>();
  private final AtomicInteger runs = new AtomicInteger();
  private final Map<Integer, List<StoredFile>> written = new ConcurrentSkipListMap<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final Store store;
  private TableForm form;

  /// What a thread writes a run with. They are used again, as their buffers are large.
  private record Tools(PageWriter writer, Batch sorted) {}

  Stager(
      Store store,
      Workspace workspace,
      TableForm form,
      Dictionary symbols,
      UnaryOperator<Batch> rule,
      Resources resources) {
    this.store = store;
    this.workspace = workspace;
    this.form = form;
    this.view = form.view();
    this.symbols = symbols;
    this.rule = rule;
    // For each thread, one run is being gathered, and one is sorted into a copy.
    this.mostRunBytes = resources.memoryBytes() / resources.threads() / 4;
    this.pool =
        Executors.newFixedThreadPool(resources.threads(), Thread.ofPlatform().daemon().factory());
    this.room = new Semaphore(resources.threads());
  }

  /// A way in for one thread at a time.
  public Lane lane() {
    return new Lane();
  }

  /// The form given, with the unit that the times so far need. Earlier files may have a coarser.
  public synchronized TableForm form() {
    return form;
  }

  private synchronized TableForm refine(TimeUnit unit) {
    form = form.refinedTo(unit);
    return form;
  }

  /// Waits for the files, once every lane is finished.
  public List<StoredFile> files() {
    close();
    throwIfFailed();
    return written.values().stream().flatMap(List::stream).toList();
  }

  private void throwIfFailed() {
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw thrown instanceof IOException e
          ? store.folder().cannotWrite(e)
          : Parallel.unchecked(thrown);
    }
  }

  private void submit(Batch run, boolean backwards, boolean worthKeeping) {
    // A file that runs newest first gives its ties in reverse.
    int rank = backwards ? -runs.incrementAndGet() : runs.incrementAndGet();
    room.acquireUninterruptibly();
    pool.execute(() -> {
      try {
        List<StoredFile> files;
        try {
          files = failure.get() == null ? write(backwards ? run.reversed() : run) : List.of();
          written.put(rank, files);
          run.clear();
          spareRuns.add(run);
        } finally {
          room.release();
        }
        if (worthKeeping && files.size() <= 2) {
          // The disk then works while later runs are read, and the commit has little to wait for.
          for (StoredFile file : files) {
            workspace.sync(file);
          }
        }
      } catch (IOException | RuntimeException | Error e) {
        failure.compareAndSet(null, e);
      }
    });
    throwIfFailed();
  }

  private List<StoredFile> write(Batch run) throws IOException {
    TableForm fine = refine(run.refine(form().timeUnit()));
    int[] order = Sorter.order(run, new SortKey(Order.SYM, Names.SYM, Names.TIME, null));
    Tools used = spareTools.poll();
    Tools tools = used == null ? new Tools(new PageWriter(), run.emptyCopy()) : used;
    try {
      List<StoredFile> files = new ArrayList<>();
      for (Map.Entry<String, int @Nullable []> part :
          fine.partitioning().split(run, order).entrySet()) {
        int[] rows = part.getValue();
        if (rows != null) {
          // Rounded up, so that the next run, of about this size, needs no larger arrays.
          tools.sorted().resize(Math.ceilDiv(rows.length, SPARE_ROWS) * SPARE_ROWS);
          tools.sorted().gather(run, rows, rows.length);
        }
        Batch ticks = rule.apply(rows == null ? run : tools.sorted());
        files.add(workspace.write(ticks, fine, part.getKey(), tools.writer()));
      }
      return files;
    } finally {
      spareTools.add(tools);
    }
  }

  @Override
  public void close() {
    pool.close();
    spareRuns.clear();
    for (Tools tools = spareTools.poll(); tools != null; tools = spareTools.poll()) {
      tools.writer().close();
    }
  }

  /// One stream of rows. Ties keep the order in which they are added.
  public final class Lane {
    private @Nullable Batch run;
    private long runBytes;
    private int reserved;
    private int fullRows = RUN_ROWS;
    private boolean backwards;

    /// Whether a run has been filled since the last pause.
    private boolean hasOverflowed;

    private Lane() {}

    /// Copies a batch of the form's view.
    public void add(Batch batch) {
      add(batch, false);
    }

    /// The same for a stream whose later batches hold the earlier ties.
    public void addBefore(Batch batch) {
      add(batch.reversed(), true);
    }

    private void add(Batch batch, boolean reversed) {
      if (reversed != backwards) {
        finish();
        backwards = reversed;
      }
      int from = 0;
      if (run != null && isFullerThan(1)) {
        // Ties stay in one file where they can, so that neighbouring files do not overlap.
        from =
            run.rows() < 2 * fullRows && runBytes < 2 * mostRunBytes ? tiesWithLast(run, batch) : 0;
        append(batch, 0, from);
        if (from < batch.rows()) {
          finish();
          hasOverflowed = true;
        }
      }
      append(batch, from, batch.rows());
    }

    private static int tiesWithLast(Batch run, Batch batch) {
      long last = run.longs(Names.TIME)[run.rows() - 1];
      long[] times = batch.longs(Names.TIME);
      int ties = 0;
      while (ties < batch.rows() && times[ties] == last) {
        ties++;
      }
      return ties;
    }

    private void append(Batch batch, int from, int to) {
      if (from == to) {
        return;
      }
      if (run == null) {
        run = requireNonNullElse(spareRuns.poll(), Batch.empty(view, symbols));
        reserved = 0;
        fullRows =
            SymbolColumn.areInterleaved(batch.symbols(Names.SYM).codes(), batch.rows())
                ? 2 * RUN_ROWS
                : RUN_ROWS;
      }
      runBytes += batch.encodedBytes(from, to);
      int rows = run.rows();
      int needed = rows + to - from;
      if (needed > reserved) {
        // In one or two strides, since fresh memory costs more than the copying does.
        long full = Math.min(fullRows, mostRunBytes * needed / runBytes);
        reserved = (int) Math.max(needed, needed < full / 16 ? full / 16 : full + full / 16);
        run.resize(reserved);
        run.resize(rows);
      }
      run.append(batch, from, to);
    }

    /// Whether the run is at least one part in `share` of a full one.
    private boolean isFullerThan(int share) {
      return run != null && (run.rows() >= fullRows / share || runBytes >= mostRunBytes / share);
    }

    /// Says that the next rows are unrelated to the last, so that a file had better end here.
    public void pause() {
      if (hasOverflowed || isFullerThan(WORTHWHILE_SHARE)) {
        finish();
      }
      hasOverflowed = false;
    }

    /// Ends the run. More rows may follow.
    public void finish() {
      Batch full = run;
      boolean worthKeeping = isFullerThan(WORTHWHILE_SHARE);
      run = null;
      runBytes = 0;
      if (full != null) {
        submit(full, backwards, worthKeeping);
      }
    }
  }
}
