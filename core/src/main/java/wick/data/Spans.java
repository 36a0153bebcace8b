package wick.data;

import java.util.Arrays;

/// The first and last time of each symbol. One thread uses it at a time.
public final class Spans {
  /// For each code, its first time and its last. An unseen code has them the wrong way round.
  private long[] bounds = {};

  private int[] seen = new int[16];
  private int count;

  public void add(int[] codes, long[] times, int rows) {
    int runLimit = SymbolColumn.areInterleaved(codes, rows) ? 0 : rows;
    for (int row = 0; row < rows; ) {
      int code = codes[row];
      long first = times[row];
      long last = first;
      for (row++; row < runLimit && codes[row] == code; row++) {
        first = times[row] < first ? times[row] : first;
        last = times[row] > last ? times[row] : last;
      }
      add(code, first, last);
    }
  }

  public void add(int code, long first, long last) {
    if (2 * code >= bounds.length || bounds[2 * code] > bounds[2 * code + 1]) {
      admit(code);
    }
    bounds[2 * code] = Math.min(bounds[2 * code], first);
    bounds[2 * code + 1] = Math.max(bounds[2 * code + 1], last);
  }

  private void admit(int code) {
    int known = bounds.length / 2;
    if (code >= known) {
      bounds = Arrays.copyOf(bounds, 4 * (code + 1));
      for (int unseen = known; unseen < bounds.length / 2; unseen++) {
        forget(unseen);
      }
    }
    if (count == seen.length) {
      seen = Arrays.copyOf(seen, 2 * count);
    }
    seen[count++] = code;
  }

  private void forget(int code) {
    bounds[2 * code] = Long.MAX_VALUE;
    bounds[2 * code + 1] = Long.MIN_VALUE;
  }

  /// Whether `[first, last]` has a time within the symbol's span.
  public boolean touches(int code, long first, long last) {
    return 2 * code < bounds.length && first <= bounds[2 * code + 1] && last >= bounds[2 * code];
  }

  /// Empties this, and returns what it held as triples: code, first time, last time.
  public long[] drain() {
    long[] triples = new long[3 * count];
    for (int index = 0; index < count; index++) {
      int code = seen[index];
      triples[3 * index] = code;
      triples[3 * index + 1] = bounds[2 * code];
      triples[3 * index + 2] = bounds[2 * code + 1];
      forget(code);
    }
    count = 0;
    return triples;
  }

  /// Adds what another's [#drain] returned.
  public void addAll(long[] triples) {
    for (int at = 0; at < triples.length; at += 3) {
      add((int) triples[at], triples[at + 1], triples[at + 2]);
    }
  }
}
