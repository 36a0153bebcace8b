package wick.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import wick.bars.Window;
import wick.bars.WindowRule;
import wick.data.Dictionary;
import wick.data.Resources;
import wick.sort.CountingSort;

/// Shares slices out so that no two shares have a bar in common: by symbol, and a busy symbol's by
/// time. The shares are in the order of their bars, and each keeps its slices in the order of ties.
public final class Shares {
  private static final int USUAL_ROWS = 1 << 18;

  /// Few enough for a share's bars to stay near the cache.
  private static final int USUAL_BARS = 1 << 16;

  /// Less than this is folded before another thread has started.
  private static final int LEAST_ROWS = 1 << 12;

  /// A page of many symbols is unpacked by each share that has some of them, but at most so often.
  private static final int MOST_UNPACKINGS = 3;

  private static final int BYTES_A_BAR = 256;

  private final List<Slice> slices;
  private final WindowRule rule;
  private final Dictionary symbols;
  private final List<List<Slice>> shares = new ArrayList<>();

  /// For each symbol's code, its first share.
  private int[] firstShares = {};

  /// For each busy symbol's code, the times at which its later shares start.
  private final Map<Integer, long[]> cuts = new HashMap<>();

  private record Segment(long first, int rows) {}

  private Shares(List<Slice> slices, WindowRule rule, Dictionary symbols) {
    this.slices = slices;
    this.rule = rule;
    this.symbols = symbols;
  }

  /// Null where the shares would be too large for memory, or too uneven for the threads.
  public static @Nullable List<List<Slice>> of(
      List<Slice> slices, WindowRule rule, Dictionary symbols, Resources resources) {
    long total = 0;
    Map<Part, Integer> sharedPages = new HashMap<>();
    for (Slice slice : slices) {
      total += slice.rows();
      if (slice.to - slice.from > 1) {
        sharedPages.merge(slice.part(), slice.rows(), Math::max);
      }
    }
    int threads = resources.threads();
    long fitting = resources.memoryBytes() / threads / BYTES_A_BAR;
    long least = sharedPages.values().stream().mapToLong(rows -> rows).sum() / MOST_UNPACKINGS;
    if (least > fitting) {
      return null;
    }
    long usual =
        Math.clamp(
            USUAL_BARS * total / (roughBars(slices, rule) + 1),
            1,
            Math.min(USUAL_ROWS, fitting + 1));
    long rounds = Math.max(1, Math.ceilDiv(total, threads * Math.max(least, usual)));
    long rows = Math.max(Math.min(LEAST_ROWS, fitting + 1), Math.ceilDiv(total, threads * rounds));
    List<List<Slice>> shares = new Shares(slices, rule, symbols).split(rows);
    long largest =
        shares.stream()
            .mapToLong(share -> share.stream().mapToLong(Slice::rows).sum())
            .max()
            .orElse(0);
    return largest > Math.max(4L * USUAL_ROWS, total / threads) ? null : shares;
  }

  /// About how many bars the slices make.
  public static long roughBars(List<Slice> slices, WindowRule rule) {
    long bars = 0;
    for (Slice slice : slices) {
      for (int segment = slice.from; segment < slice.to; segment++) {
        double span = (double) slice.index.last(segment) - (double) slice.index.first(segment);
        bars += Math.min(slice.index.rows(segment), 1 + (long) (span / (double) rule.roughNanos()));
      }
    }
    return bars;
  }

  private List<List<Slice>> split(long shareRows) {
    long[] rows = rowsByCode();
    Map<Integer, List<Segment>> busy = busySegments(rows, shareRows);
    int[] byRank = CountingSort.order(symbols.ranks(), symbols.size(), new int[symbols.size()]);
    firstShares = new int[byRank.length];
    long room = 0;
    for (int code : byRank) {
      long own = code < rows.length ? rows[code] : 0;
      if (own > 0 && (room <= 0 || own > shareRows)) {
        shares.add(new ArrayList<>());
        room = shareRows;
      }
      firstShares[code] = shares.size() - 1;
      room -= own;
      if (own > shareRows) {
        long[] times = cut(requireNonNull(busy.get(code)), shareRows);
        cuts.put(code, times);
        Arrays.stream(times).forEach(_ -> shares.add(new ArrayList<>()));
      }
    }
    slices.forEach(this::deal);
    return shares;
  }

  private long[] rowsByCode() {
    long[] rows = {};
    for (Slice slice : slices) {
      for (int segment = slice.from; segment < slice.to; segment++) {
        int code = slice.codeOf(segment, symbols);
        rows = code < rows.length ? rows : Arrays.copyOf(rows, 2 * code + 1);
        rows[code] += slice.index.rows(segment);
      }
    }
    return rows;
  }

  private Map<Integer, List<Segment>> busySegments(long[] rows, long shareRows) {
    Map<Integer, List<Segment>> busy = new HashMap<>();
    for (Slice slice : slices) {
      for (int segment = slice.from; segment < slice.to; segment++) {
        int code = slice.codeOf(segment, symbols);
        if (rows[code] > shareRows) {
          busy.computeIfAbsent(code, _ -> new ArrayList<>())
              .add(new Segment(slice.index.first(segment), slice.index.rows(segment)));
        }
      }
    }
    return busy;
  }

  /// Starts of windows, about `shareRows` apart.
  private long[] cut(List<Segment> segments, long shareRows) {
    segments.sort((left, right) -> Long.compare(left.first(), right.first()));
    LongStream.Builder times = LongStream.builder();
    Window window = new Window();
    long last = segments.getFirst().first();
    long rows = 0;
    for (Segment segment : segments) {
      if (rows >= shareRows) {
        rule.locate(segment.first(), window);
        if (window.start() > last) {
          last = window.start();
          times.add(last);
          rows = 0;
        }
      }
      rows += segment.rows();
    }
    return times.build().toArray();
  }

  private void deal(Slice slice) {
    for (int from = slice.from, to; from < slice.to; from = to) {
      int code = slice.codeOf(from, symbols);
      int share = firstShares[code];
      to = from + 1;
      while (to < slice.to && firstShares[slice.codeOf(to, symbols)] == share) {
        to++;
      }
      long[] times = cuts.getOrDefault(code, new long[0]);
      int found = Arrays.binarySearch(times, slice.index.first(from));
      for (int at = found >= 0 ? found + 1 : -found - 1; ; at++) {
        Span span =
            new Span(
                at == 0 ? Long.MIN_VALUE : times[at - 1],
                at == times.length ? Long.MAX_VALUE : times[at]);
        shares.get(share + at).add(slice.narrowed(from, to, span));
        if (slice.index.last(from) < span.before()) {
          break;
        }
      }
    }
  }
}
