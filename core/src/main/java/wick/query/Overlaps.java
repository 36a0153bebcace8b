package wick.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.IntFunction;
import wick.data.Names;
import wick.data.Spans;

/// The stretches of time in which more than one file has ticks of a symbol.
///
/// Only there can a row repeat another file's, or tie with it, so only there must rows be compared.
final class Overlaps {
  /// Hears of two files whose spans of a symbol overlap.
  @FunctionalInterface
  interface Listener {
    void overlap(int symbol, int file, int otherFile);
  }

  private record Span(int file, long first, long last) {}

  /// For each symbol, the first and last time of each stretch, in order.
  private final Map<Integer, long[]> stretches = new HashMap<>();

  private final BitSet files = new BitSet();

  /// @param spans for each file, what [Spans#drain] gave each thread that read it
  /// @param view files with equal views need be heard of only once for each span that they meet
  Overlaps(List<Queue<long[]>> spans, IntFunction<Object> view, Listener listener) {
    // Usually each symbol's files follow one another, which needs no sorting to see.
    Spans sofar = new Spans();
    BitSet suspects = new BitSet();
    List<long[]> byFile = new ArrayList<>();
    Spans merged = new Spans();
    for (Queue<long[]> parts : spans) {
      parts.forEach(merged::addAll);
      parts.clear();
      long[] triples = merged.drain();
      for (int at = 0; at < triples.length; at += 3) {
        if (sofar.touches((int) triples[at], triples[at + 1], triples[at + 2])) {
          suspects.set((int) triples[at]);
        }
      }
      sofar.addAll(triples);
      byFile.add(triples);
    }
    Map<Integer, List<Span>> bySymbol = new TreeMap<>();
    for (int file = 0; file < byFile.size() && !suspects.isEmpty(); file++) {
      long[] triples = byFile.get(file);
      for (int at = 0; at < triples.length; at += 3) {
        if (suspects.get((int) triples[at])) {
          bySymbol
              .computeIfAbsent((int) triples[at], _ -> new ArrayList<>())
              .add(new Span(file, triples[at + 1], triples[at + 2]));
        }
      }
    }
    bySymbol.forEach((symbol, ofSymbol) -> sweep(symbol, ofSymbol, view, listener));
  }

  private void sweep(int symbol, List<Span> spans, IntFunction<Object> view, Listener listener) {
    spans.sort(Comparator.comparingLong(Span::first));
    Map<Object, Span> furthest = new LinkedHashMap<>();
    long[] found = new long[2 * spans.size()];
    int size = 0;
    for (Span span : spans) {
      furthest.values().removeIf(earlier -> earlier.last() < span.first());
      for (Span earlier : furthest.values()) {
        listener.overlap(symbol, earlier.file(), span.file());
        files.set(earlier.file());
        files.set(span.file());
        long last = Math.min(earlier.last(), span.last());
        if (size > 0 && span.first() <= found[size - 1]) {
          found[size - 1] = Math.max(found[size - 1], last);
        } else {
          found[size++] = span.first();
          found[size++] = last;
        }
      }
      furthest.merge(view.apply(span.file()), span, (a, b) -> a.last() >= b.last() ? a : b);
    }
    if (size > 0) {
      stretches.put(symbol, Arrays.copyOf(found, size));
    }
  }

  boolean isEmpty() {
    return files.isEmpty();
  }

  boolean involves(int file) {
    return files.get(file);
  }

  /// A test for the rows that are in an overlap, or else for those that are not.
  RowTest test(boolean inside) {
    return RowTest.of(batch -> {
      int[] symbols = batch.symbols(Names.SYM).codes();
      long[] times = batch.longs(Names.TIME);
      return row -> Spans.isWithin(stretches.get(symbols[row]), times[row]) == inside;
    });
  }
}
