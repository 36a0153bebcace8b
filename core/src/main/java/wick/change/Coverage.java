package wick.change;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import wick.bars.GroupKeys;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Names;
import wick.data.Spans;
import wick.data.SymbolColumn;
import wick.query.RowTest;
import wick.store.Extent;
import wick.store.Span;

/// The times that some files have of each symbol, or of each group where views are kept apart.
final class Coverage {
  private final List<String> by;
  private final Dictionary symbols;
  private final Extent extent;

  /// For each key, the first and last time of each stretch, in order.
  private final Map<Integer, long[]> stretches = new HashMap<>();

  Coverage(List<Arrivals.Arrival> arrivals, List<String> by, Dictionary symbols) {
    this.by = by;
    this.symbols = symbols;
    Map<String, Span> hulls = new HashMap<>();
    Map<Integer, List<Span>> spans = new HashMap<>();
    for (Arrivals.Arrival arrival : arrivals) {
      forEach(arrival.symbols(), (code, span) -> hulls.merge(symbols.text(code), span, Span::hull));
      forEach(
          arrival.spans(),
          (key, span) -> spans.computeIfAbsent(key, _ -> new ArrayList<>()).add(span));
    }
    this.extent = Extent.of(hulls);
    spans.forEach((key, some) -> stretches.put(key, joined(some)));
  }

  private static void forEach(long[] triples, BiConsumer<Integer, Span> action) {
    for (int at = 0; at < triples.length; at += 3) {
      action.accept((int) triples[at], Span.closed(triples[at + 1], triples[at + 2]));
    }
  }

  private static long[] joined(List<Span> spans) {
    spans.sort(Comparator.comparingLong(Span::from));
    long[] bounds = new long[2 * spans.size()];
    int size = 0;
    for (Span span : spans) {
      if (size == 0 || span.from() > bounds[size - 1]) {
        bounds[size++] = span.from();
        bounds[size++] = span.before() - 1;
      }
      bounds[size - 1] = Math.max(bounds[size - 1], span.before() - 1);
    }
    return Arrays.copyOf(bounds, size);
  }

  /// Holds every row that is covered.
  Extent extent() {
    return extent;
  }

  /// Whether [#extent] holds no other row.
  boolean isWholeExtent() {
    return by.size() == 1 && stretches.values().stream().allMatch(bounds -> bounds.length == 2);
  }

  /// A test for one thread, of batches that have the `by` columns.
  RowTest test(boolean inside) {
    Function<Batch, SymbolColumn> joiner = new GroupKeys(by, symbols).joiner();
    return RowTest.of(batch -> {
      int[] keys = joiner.apply(batch).codes();
      long[] times = batch.longs(Names.TIME);
      return row -> Spans.isWithin(stretches.get(keys[row]), times[row]) == inside;
    });
  }
}
