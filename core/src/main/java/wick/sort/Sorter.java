package wick.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import wick.data.Batch;
import wick.data.Field;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Spill;
import wick.data.Times;
import wick.data.Type;

/// Takes rows from several threads, each through its own [Lane], and then gives them sorted.
public final class Sorter implements AutoCloseable {
  /// A run that is already in order leaves while it is still in the cache.
  private static final int SORTED_RUN_ROWS = 16_384;

  private static final int MAX_RUN_ROWS = 1 << 19;
  private static final int MAX_PAGE_ROWS = 2048;

  /// A piece reads up to two pages a run that it does not need, so pages are a small part of one.
  private static final int PAGES_A_RUN = 256;

  private final Batch template;
  private final SortKey key;
  private final long limit;
  private final long laneBytes;
  private final Queue<Lane> lanes = new ConcurrentLinkedQueue<>();

  /// Sorts batches like `template`. Rows past the first `limit` may be left out.
  public Sorter(Batch template, SortKey key, long limit, Resources resources) {
    this.template = template;
    this.key = key;
    this.limit = limit;
    this.laneBytes = resources.memoryBytes() / resources.threads();
  }

  /// A way in for one thread.
  public Lane lane() {
    Lane lane = new Lane();
    lanes.add(lane);
    return lane;
  }

  /// How many rows the finished lanes hold.
  public long rows() {
    return lanes.stream().flatMap(lane -> lane.pages.stream()).mapToLong(Page::rows).sum();
  }

  /// The result, once every lane is finished. Rows of equal symbol and time are in one batch.
  /// Closing it closes this sorter.
  public Rows sorted() {
    List<Page> pages = new ArrayList<>();
    TimeUnit unit = TimeUnit.MILLISECONDS;
    for (Lane lane : lanes) {
      pages.addAll(lane.pages);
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

    private final List<Page> pages = new ArrayList<>();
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
      refineTimeUnit(batch);
      int before = run.rows();
      run.append(batch, 0, batch.rows());
      runBytes += batch.encodedBytes(0, batch.rows());
      sorted = sorted && new Keys(run, key).areSorted(Math.max(before - 1, 0), run.rows());
      // Sorting takes room for a second copy, and for the keys.
      if (run.rows() >= (sorted ? SORTED_RUN_ROWS : MAX_RUN_ROWS) || runBytes >= laneBytes / 6) {
        endRun();
      }
    }

    public void finish() {
      endRun();
      run = template.emptyCopy();
    }

    private void refineTimeUnit(Batch batch) {
      for (Field field : batch.schema().fields()) {
        if (field.type() == Type.TIME) {
          long[] times = batch.longs(field.name());
          TimeUnit unit = timeUnit;
          for (int row = 0; row < batch.rows(); row++) {
            unit = Times.refine(unit, times[row]);
          }
          timeUnit = unit;
        }
      }
    }

    private void endRun() {
      int count = (int) Math.min(run.rows(), limit);
      int[] rows = sorted ? null : new Keys(run, key).sort(Batch.allRows(run.rows()), run.rows());
      long rowsThatFit = laneBytes / 6 / Math.max(1, runBytes / Math.max(1, run.rows()));
      int pageRows = Math.clamp(rowsThatFit / PAGES_A_RUN, 16, MAX_PAGE_ROWS);
      for (int from = 0; from < count; from += pageRows) {
        int to = Math.min(from + pageRows, count);
        if (rows == null) {
          addPage(run, from, to);
        } else {
          addPage(run.select(Arrays.copyOfRange(rows, from, to), to - from), 0, to - from);
        }
      }
      run.clear();
      runBytes = 0;
      sorted = true;
    }

    private void addPage(Batch batch, int from, int to) {
      Keys keys = new Keys(batch, key);
      pages.add(
          new Page(spill, spill.put(batch, from, to), to - from, keys.at(from), keys.at(to - 1)));
    }
  }
}
