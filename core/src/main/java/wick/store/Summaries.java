package wick.store;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import wick.bars.Aggregate;
import wick.bars.BarBuilder;
import wick.bars.Blank;
import wick.bars.Count;
import wick.bars.GroupKeys;
import wick.bars.Ohlc;
import wick.bars.PartialBars;
import wick.bars.Volume;
import wick.bars.WindowRule;
import wick.data.Batch;
import wick.data.Conversions;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Interval;
import wick.data.Names;
import wick.data.SymbolColumn;
import wick.data.Times;
import wick.data.Zone;

/// Partial bars of a file's price for each set of tags: by minute, hour and day, where that pays.
final class Summaries {
  private static final List<Long> WIDTHS = List.of(Times.MINUTE, Times.HOUR, Times.DAY);

  /// The finest summary has this many times fewer rows than the ticks.
  private static final int SHRINKING = 8;

  /// A summary of fewer rows is read so quickly that a coarser one gains nothing.
  private static final int QUICK_ROWS = 2048;

  private static final int STRETCH_ROWS = 8192;

  /// One summary, ready to write.
  record Summary(long width, boolean mixed, Batch rows) {}

  private Summaries() {}

  /// The summaries of a file's sorted ticks, the finest first.
  static List<Summary> of(TableForm form, Batch stored) {
    String price = form.price();
    if (price == null || form.time() == null || !SummaryColumns.canHold(form)) {
      return List.of();
    }
    Batch ticks = Conversions.toDoubles(stored, price);
    if (ticks == null) {
      return List.of();
    }
    Dictionary symbols = ticks.symbols(Names.SYM).dictionary();
    GroupKeys keys = new GroupKeys(form.series(), symbols);
    List<Summary> summaries = new ArrayList<>();
    Batch finer = null;
    for (long width : WIDTHS) {
      boolean pays =
          finer == null
              ? hasFewerBarsThan(ticks.rows() / SHRINKING, ticks, width)
              : finer.rows() >= QUICK_ROWS && hasFewerBarsThan(finer.rows() / 2, finer, width);
      if (pays) {
        PartialBars bars =
            new PartialBars(
                WindowRule.of(Interval.ofNanos(width), Zone.UTC, 0),
                aggregates(form, price, symbols),
                symbols);
        if (finer == null) {
          fold(ticks, form, price, keys.joiner(), bars);
        } else {
          bars.addParts(finer, finer.symbols(BarBuilder.KEY), 0);
        }
        finer = keys.split(bars.state());
        if (finer.rows() > 0) {
          boolean mixed = distinct(finer, BarBuilder.KEY) > distinct(finer, Names.SYM);
          summaries.add(new Summary(width, mixed, SummaryColumns.toStored(form, finer)));
        }
      }
    }
    return summaries;
  }

  private static List<Aggregate> aggregates(TableForm form, String price, Dictionary symbols) {
    String size = form.size();
    return List.of(
        Ohlc.of(price, symbols),
        new Count(null),
        size == null ? new Blank(Volume.RESULTS) : new Volume(size, List.of(price, size)));
  }

  /// Counts bars as if there were no tags.
  private static boolean hasFewerBarsThan(int most, Batch rows, long width) {
    int[] symbols = rows.symbols(Names.SYM).codes();
    long[] times = rows.longs(Names.TIME);
    int bars = 0;
    for (int from = 0, to; from < rows.rows() && bars <= most; from = to) {
      to = SymbolColumn.endOfRun(symbols, from, rows.rows());
      long spanned = Math.floorDiv(times[to - 1], width) - Math.floorDiv(times[from], width) + 1;
      bars +=
          (int)
              (spanned * SHRINKING * 2 <= to - from ? spanned : countBars(times, from, to, width));
    }
    return bars <= most;
  }

  private static int countBars(long[] times, int from, int to, long width) {
    int bars = 0;
    long end = Long.MIN_VALUE;
    for (int row = from; row < to; row++) {
      if (times[row] >= end) {
        end = times[row] - Math.floorMod(times[row], width) + width;
        bars++;
      }
    }
    return bars;
  }

  /// A stretch at a time, so that the working arrays stay in the cache.
  private static void fold(
      Batch ticks,
      TableForm form,
      String price,
      Function<Batch, SymbolColumn> joiner,
      PartialBars bars) {
    List<String> read =
        Stream.concat(Stream.of(Names.TIME, price, form.size()), form.series().stream())
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    Batch needed = ticks.project(ticks.schema().project(read));
    Batch stretch = needed.emptyCopy();
    double[] prices = ticks.doubles(price);
    for (int from = 0; from < ticks.rows(); from += STRETCH_ROWS) {
      int to = Math.min(from + STRETCH_ROWS, ticks.rows());
      stretch.clear();
      for (int row = from, end; row < to; row = end + 1) {
        end = DoubleColumn.firstNull(prices, row, to);
        if (end > row) {
          stretch.append(needed, row, end);
        }
      }
      bars.add(stretch, joiner.apply(stretch), 0);
    }
  }

  private static int distinct(Batch bars, String column) {
    BitSet seen = new BitSet();
    int[] codes = bars.symbols(column).codes();
    for (int row = 0; row < bars.rows(); row++) {
      seen.set(codes[row]);
    }
    return seen.cardinality();
  }
}
