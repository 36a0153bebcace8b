package wick.sort;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Rows;
import wick.data.Schema;

/// Cuts sorted pages into ranges of keys, each of which becomes one batch.
final class SortedRows implements Rows {
  /// Pages are sized to the memory that there is, and so pieces are too.
  private static final int PIECE_PAGES = 8;

  private static final int MIN_PIECE_ROWS = 1024;

  private final Batch template;
  private final SortKey key;
  private final TimeUnit timeUnit;
  private final Runnable release;
  private final Comparator<Place> places;
  private final Deque<Page> waiting;
  private final long pieceRows;

  /// Pages that the last range ended within.
  private List<Page> unfinished = List.of();

  SortedRows(Batch template, SortKey key, List<Page> pages, TimeUnit timeUnit, Runnable release) {
    this.template = template;
    this.key = key;
    this.timeUnit = timeUnit;
    this.release = release;
    Dictionary dictionary = template.symbols(key.symbol()).dictionary();
    this.places = (left, right) -> Keys.compare(key.order(), dictionary, left, right);
    // The sort is stable, which keeps a run's pages in order where ties span them.
    List<Page> ordered = new ArrayList<>(pages);
    ordered.sort((left, right) -> places.compare(left.first(), right.first()));
    this.waiting = new ArrayDeque<>(ordered);
    this.pieceRows =
        Math.max(
            MIN_PIECE_ROWS,
            (long) PIECE_PAGES * pages.stream().mapToInt(Page::rows).max().orElse(0));
  }

  @Override
  public Schema schema() {
    return template.schema();
  }

  @Override
  public TimeUnit timeUnit() {
    return timeUnit;
  }

  @Override
  public @Nullable Supplier<Batch> nextPiece() {
    if (waiting.isEmpty()) {
      return null;
    }
    Place from = waiting.getFirst().first();
    List<Page> pages = new ArrayList<>(unfinished);
    // Unfinished pages are read again, so take enough new rows to outweigh them.
    long wanted = Math.max(pieceRows, 2L * unfinished.stream().mapToLong(Page::rows).sum());
    while (!waiting.isEmpty() && (wanted > 0 || waiting.getFirst().first().equals(from))) {
      pages.add(waiting.removeFirst());
      wanted -= pages.getLast().rows();
    }
    Place before = waiting.isEmpty() ? null : waiting.getFirst().first();
    unfinished =
        pages.stream()
            .filter(page -> before != null && places.compare(page.last(), before) >= 0)
            .toList();
    return () -> assemble(pages, from, before);
  }

  private Batch assemble(List<Page> pages, Place from, @Nullable Place before) {
    Batch batch = template.emptyCopy();
    int[] rows = new int[pages.stream().mapToInt(Page::rows).sum()];
    batch.resize(rows.length);
    batch.clear();
    int count = 0;
    for (Page page : pages) {
      int start = batch.rows();
      page.loader().accept(batch);
      Keys keys = new Keys(batch, key);
      int end = batch.rows();
      boolean sorted = page.sorted();
      int stop = before == null || !sorted ? end : keys.firstFrom(before, start, end);
      for (int row = sorted ? keys.firstFrom(from, start, end) : start; row < stop; row++) {
        if (sorted || keys.isWithin(row, from, before)) {
          rows[count++] = row;
        }
      }
    }
    Keys keys = new Keys(batch, key);
    boolean asRead = count == batch.rows() && keys.areSorted(0, count);
    return asRead ? batch : batch.select(keys.sort(rows, count), count);
  }

  @Override
  public void close() {
    release.run();
  }
}
