package wick.sort;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Parallel;
import wick.data.Resources;
import wick.data.Rows;

/// Gives pages as one sorted result, reading each only when its turn comes.
public final class Merger {
  /// A piece takes three times the overlapping pages, is copied, and has others under way beside
  /// it.
  private static final int COPIES_A_THREAD = 12;

  private static final int BYTES_A_VALUE = 8;

  private Merger() {}

  /// Where too many pages overlap to hold at once, they are all read first, and sorted on disk.
  ///
  /// @param limit rows past this many may be left out
  public static Rows merge(
      Batch template,
      SortKey key,
      List<Page> pages,
      TimeUnit unit,
      long limit,
      Resources resources) {
    long rowsThatFit =
        resources.memoryBytes()
            / resources.threads()
            / COPIES_A_THREAD
            / BYTES_A_VALUE
            / template.schema().size();
    if (mostRowsAtOnePlace(template, key, pages) <= rowsThatFit) {
      return new SortedRows(template, key, pages, unit, () -> {});
    }
    Sorter sorter = new Sorter(template, key, limit, resources);
    AtomicInteger next = new AtomicInteger();
    try {
      Parallel.run(
          resources.threads(),
          () -> {
            Sorter.Lane lane = sorter.lane();
            Batch batch = template.emptyCopy();
            for (int index; (index = next.getAndIncrement()) < pages.size(); batch.clear()) {
              pages.get(index).loader().accept(batch);
              lane.add(batch);
            }
            lane.finish();
          });
      return sorter.sorted();
    } catch (RuntimeException e) {
      sorter.close();
      throw e;
    }
  }

  private static long mostRowsAtOnePlace(Batch template, SortKey key, List<Page> pages) {
    Dictionary symbols = template.symbols(key.symbol()).dictionary();
    Comparator<Place> places = (left, right) -> Keys.compare(key.order(), symbols, left, right);
    List<Page> byFirst = new ArrayList<>(pages);
    byFirst.sort((left, right) -> places.compare(left.first(), right.first()));
    Queue<Page> open =
        new PriorityQueue<>((left, right) -> places.compare(left.last(), right.last()));
    long rows = 0;
    long most = 0;
    for (Page page : byFirst) {
      while (!open.isEmpty() && places.compare(open.element().last(), page.first()) < 0) {
        rows -= open.remove().rows();
      }
      open.add(page);
      rows += page.rows();
      most = Math.max(most, rows);
    }
    return most;
  }
}
