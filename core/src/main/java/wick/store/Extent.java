package wick.store;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Some times of some symbols: the part of a selection that indexes can answer.
///
/// @param hull holds all those times
/// @param bySymbol null where every symbol has the whole hull
public record Extent(Span hull, @Nullable Map<String, Span> bySymbol) {
  public static final Extent ALL = new Extent(Span.ALL, null);

  /// One span of some symbols.
  ///
  /// @param symbols empty for all
  public static Extent of(Collection<String> symbols, Span span) {
    Map<String, Span> bySymbol = new HashMap<>();
    symbols.forEach(symbol -> bySymbol.put(symbol, span));
    return new Extent(span, symbols.isEmpty() ? null : bySymbol);
  }

  public static Extent of(Map<String, Span> bySymbol) {
    return new Extent(
        bySymbol.values().stream().reduce(Span::hull).orElse(new Span(0, 0)), bySymbol);
  }

  /// Each symbol of some files, from its first time in them to its last.
  public static Extent around(List<StoredFile> files) {
    Map<String, Span> spans = new HashMap<>();
    StoredFile.symbols(files)
        .forEach((symbol, tally) -> spans.put(symbol, Span.closed(tally.first(), tally.last())));
    return of(spans);
  }

  /// Null for a symbol that is left out.
  public @Nullable Span spanOf(String symbol) {
    return bySymbol == null ? hull : bySymbol.get(symbol);
  }

  /// Whether every row of the file is within.
  public boolean covers(StoredFile file) {
    if (bySymbol == null || !hull.covers(file.first(), file.last())) {
      return hull.covers(file.first(), file.last());
    }
    PartIndex index = file.ticks().index();
    return IntStream.range(0, index.symbols())
        .allMatch(symbol -> {
          Span span = spanOf(index.symbol(symbol));
          Tally tally = index.tally(symbol);
          return span != null && span.covers(tally.first(), tally.last());
        });
  }

  /// The numbers of the index's symbols that are not left out, in order.
  int[] symbolsIn(PartIndex index) {
    int[] numbers = new int[index.symbols()];
    int count = 0;
    if (bySymbol != null && bySymbol.size() < index.symbols()) {
      for (String symbol : bySymbol.keySet()) {
        int number = index.numberOf(symbol);
        if (number >= 0) {
          numbers[count++] = number;
        }
      }
      Arrays.sort(numbers, 0, count);
    } else {
      for (int number = 0; number < numbers.length; number++) {
        if (spanOf(index.symbol(number)) != null) {
          numbers[count++] = number;
        }
      }
    }
    return Arrays.copyOf(numbers, count);
  }

  /// For each symbol, the end of this extent from the start of its last segment in any of `files`.
  /// Its latest row is in there, if it has one.
  public Map<String, Span> tails(List<StoredFile> files) {
    Map<String, Span> tails = new HashMap<>();
    for (StoredFile file : files.reversed()) {
      if (!hull.touches(file.first(), file.last())) {
        continue;
      }
      PartIndex index = file.ticks().index();
      for (int symbol : symbolsIn(index)) {
        Span span = requireNonNull(spanOf(index.symbol(symbol)));
        int segment = index.firstSegment(symbol + 1) - 1;
        while (segment > index.firstSegment(symbol) && index.first(segment) >= span.before()) {
          segment--;
        }
        if (span.touches(index.first(segment), index.last(segment))) {
          Span known = tails.get(index.symbol(symbol));
          long from = Math.max(span.from(), index.first(segment));
          if (known == null || known.from() < from) {
            tails.put(index.symbol(symbol), new Span(from, span.before()));
          }
        }
      }
    }
    return tails;
  }
}
