package wick.live;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Names;
import wick.data.SymbolColumn;
import wick.store.Extent;
import wick.store.Span;

/// The symbols and times of some sorted rows, for finding those that a file has too.
final class Moments {
  private final Dictionary symbols;
  private final long[] times;

  /// For each symbol's code, where its rows start and end.
  private final int[] starts;

  private final int[] ends;

  Moments(Batch sorted) {
    int[] codes = sorted.symbols(Names.SYM).codes();
    this.symbols = sorted.symbols(Names.SYM).dictionary();
    this.times = sorted.longs(Names.TIME);
    this.starts = new int[symbols.size()];
    this.ends = new int[symbols.size()];
    for (int from = 0, to; from < sorted.rows(); from = to) {
      to = SymbolColumn.endOfRun(codes, from, sorted.rows());
      starts[codes[from]] = from;
      ends[codes[from]] = to;
    }
  }

  /// Each symbol from its first time to its last.
  Extent extent() {
    Map<String, Span> spans = new HashMap<>();
    for (int code = 0; code < starts.length; code++) {
      if (starts[code] < ends[code]) {
        spans.put(symbols.text(code), Span.closed(times[starts[code]], times[ends[code] - 1]));
      }
    }
    return Extent.of(spans);
  }

  /// Whether a symbol has any time from `first` to `last`.
  boolean has(int symbol, long first, long last) {
    if (symbol >= starts.length) {
      return false;
    }
    int found = Arrays.binarySearch(times, starts[symbol], ends[symbol], first);
    return found >= 0 || (-found - 1 < ends[symbol] && times[-found - 1] <= last);
  }

  /// Those of some other sorted rows that are at one of these moments.
  int[] matches(Batch other) {
    int[] codes = other.symbols(Names.SYM).codes();
    long[] otherTimes = other.longs(Names.TIME);
    IntStream.Builder matches = IntStream.builder();
    for (int from = 0, to; from < other.rows(); from = to) {
      to = SymbolColumn.endOfRun(codes, from, other.rows());
      if (codes[from] < starts.length) {
        match(codes[from], otherTimes, from, to, matches);
      }
    }
    return matches.build().toArray();
  }

  private void match(int symbol, long[] other, int from, int to, IntConsumer matches) {
    int end = ends[symbol];
    int found = Arrays.binarySearch(times, starts[symbol], end, other[from]);
    for (int row = from, own = found >= 0 ? found : -found - 1; row < to && own < end; ) {
      if (times[own] < other[row]) {
        own++;
      } else if (times[own] == other[row++]) {
        matches.accept(row - 1);
      }
    }
  }
}
