package wick.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Spill;

/// Takes rows from several threads, each through its own [Lane], and then gives them sorted.
public final class Sorter implements AutoCloseable {
  /// A run that is already in order leaves while it is still in the cache.
  private static final int SORTED_RUN_ROWS = 16_384;

  private static final int MAX_RUN_ROWS = 1 << 19;
  private static final int MAX_PAGE_ROWS = 2048;

  /// A piece of the result holds a page of every run, so a page is a small part of what fits.
  private static final int PAGES_THAT_FIT = 64;

  /// Runs are merged into one when a page of each would take this share of what fits.
  private static final int MERGE_SHARE = 8;

  private final Batch template;
  private final SortKey key;
  private final long limit;
  private final Runnable checkpoint;
  private final long laneBytes;
  private final long mostRunBytes;
  private final Queue<Lane> lanes = new ConcurrentLinkedQueue<>();

  /// Sorts batches like `template`. Rows past the first `limit` may be left out.
  public Sorter(Batch template, SortKey key, long limit, Resources resources) {
    this.template = template;
    this.key = key;
    this.limit = limit;
    this.checkpoint = resources.checkpoint();
    this.laneBytes = resources.memoryBytes() / resources.threads();
    // Sorting takes room for a second copy, and for the keys.
    this.mostRunBytes = laneBytes / 6;
  }

  /// The rows of a batch in order, where ties keep theirs. Null if they already are in order.
  public static int @Nullable [] order(Batch batch, SortKey key) {
    Keys keys = new Keys(batch, key);
    return keys.areSorted(0, batch.rows()) ? null : keys.sortAll(batch.rows());
  }

  /// A way in for one thread.
  public Lane lane() {
    Lane lane = new Lane();
    lanes.add(lane);
    return lane;
  }

  /// How many rows the finished lanes hold.
  public long rows() {
    return lanes.stream().flatMap(Lane::pages).mapToLong(Page::rows).sum();
  }

  /// The result, once every lane is finished. Rows of equal symbol and time are in one batch.
  /// Closing it closes this sorter.
  public Rows sorted() {
    List<Page> pages = new ArrayList<>();
    TimeUnit unit = TimeUnit.MILLISECONDS;
    for (Lane lane : lanes) {
      lane.pages().forEach(pages::add);
      unit = Collections.min(List.of(unit, lane.timeUnit));
    }
    return new SortedRows(template, key, pages, unit, this::close);
  }

  @Override
  public void close() {
    lanes.forEach(lane -> lane.spill.close());
  }

  /// One thread's rows.
  public final class Lane {
    /// Each lane has its own file, since writers to one file wait for each other.
    private final Spill spill = new Spill(laneBytes / 4);

    /// Runs that came in order. They seldom overlap, and so need no merging.
    private final List<Page> inOrder = new ArrayList<>();

    /// The other runs. Each run of a level is the merger of several from the level below.
    private final List<List<List<Page>>> levels = new ArrayList<>();

    private int pageRows = MAX_PAGE_ROWS;

    private Batch run = template.emptyCopy();
    private long runBytes;
    private boolean sorted = true;
    private TimeUnit timeUnit = TimeUnit.MILLISECONDS;

    private Lane() {}

    /// Copies the batch's rows.
    public void add(Batch batch) {
      if (batch.rows() == 0) {
        return;
      }
      timeUnit = batch.refine(timeUnit);
      int before = run.rows();
      run.append(batch, 0, batch.rows());
      runBytes += batch.encodedBytes(0, batch.rows());
      sorted = sorted && new Keys(run, key).areSorted(Math.max(before - 1, 0), run.rows());

      if (run.rows() >= (sorted ? SORTED_RUN_ROWS : MAX_RUN_ROWS) || runBytes >= mostRunBytes) {
        endRun();
      }
    }

    public void finish() {
      endRun();
      run = template.emptyCopy();
    }

    private Stream<Page> pages() {
      return Stream.concat(
          inOrder.stream(), levels.stream().flatMap(List::stream).flatMap(List::stream));
    }

    private void endRun() {
      if (run.rows() == 0) {
        return;
      }
      int count = (int) Math.min(run.rows(), limit);
      long rowsThatFit = mostRunBytes * run.rows() / runBytes;
      pageRows = Math.clamp(rowsThatFit / PAGES_THAT_FIT, 16, MAX_PAGE_ROWS);
      if (sorted) {
        store(run, count, inOrder);
      } else {
        int[] rows = new Keys(run, key).sortAll(run.rows());
        List<Page> pages = new ArrayList<>();
        for (int from = 0; from < count; from += pageRows) {
          int to = Math.min(from + pageRows, count);
          store(run.select(Arrays.copyOfRange(rows, from, to), to - from), to - from, pages);
        }
        addRun(0, pages, Math.max(4, rowsThatFit / pageRows / MERGE_SHARE));
      }
      run.clear();
      runBytes = 0;
      sorted = true;
    }

    private void addRun(int level, List<Page> pages, long mostRuns) {
      if (level == levels.size()) {
        levels.add(new ArrayList<>());
      }
      List<List<Page>> runs = levels.get(level);
      runs.add(pages);
      if (runs.size() > mostRuns) {
        List<Page> merged = merge(runs);
        runs.clear();
        addRun(level + 1, merged, mostRuns);
      }
    }

    private List<Page> merge(List<List<Page>> runs) {
      List<Page> merged = new ArrayList<>();
      List<Page> all = runs.stream().flatMap(List::stream).toList();
      try (Rows rows = new SortedRows(template, key, all, timeUnit, () -> {})) {
        for (Supplier<Batch> piece = rows.nextPiece(); piece != null; piece = rows.nextPiece()) {
          Batch batch = piece.get();
          store(batch, batch.rows(), merged);
        }
      }
      return merged;
    }

    /// Cuts the first `count` rows of a sorted batch into pages.
    private void store(Batch batch, int count, List<Page> pages) {
      checkpoint.run();
      Keys keys = new Keys(batch, key);
      for (int from = 0; from < count; from += pageRows) {
        int to = Math.min(from + pageRows, count);
        Spill.Page stored = spill.put(batch, from, to);
        pages.add(
            new Page(
                to - from, keys.at(from), keys.at(to - 1), true, into -> spill.read(stored, into)));
      }
    }
  }
}
