package wick.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The first and last time of each symbol. One thread uses it at a time.
public final class Spans {
  /// For each code, its first time and its last. An unseen code has them the wrong way round.
  private long[] bounds = {};

  private int[] seen = new int[16];
  private int count;

  public void add(int[] codes, long[] times, int rows) {
    if (SymbolColumn.areInterleaved(codes, rows)) {
      addEach(codes, times, 0, rows);
      return;
    }
    for (int from = 0, to; from < rows; from = to) {
      to = SymbolColumn.endOfRun(codes, from, rows);
      int risen = Times.endOfRise(times, from, to);
      add(codes[from], times[from], times[risen - 1]);
      addEach(codes, times, risen, to);
    }
  }

  private void addEach(int[] codes, long[] times, int from, int to) {
    for (int row = from; row < to; row++) {
      add(codes[row], times[row], times[row]);
    }
  }

  public void add(int code, long first, long last) {
    if (2 * code >= bounds.length || bounds[2 * code] > bounds[2 * code + 1]) {
      admit(code);
    }
    if (first < bounds[2 * code]) {
      bounds[2 * code] = first;
    }
    if (last > bounds[2 * code + 1]) {
      bounds[2 * code + 1] = last;
    }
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

  /// Whether `time` is in one of some stretches, given in order by their first and last times.
  public static boolean isWithin(long @Nullable [] stretches, long time) {
    int found = stretches == null ? -1 : Arrays.binarySearch(stretches, time);
    return found >= 0 || (-found - 1) % 2 == 1;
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
