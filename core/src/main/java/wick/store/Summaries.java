package wick.store;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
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
import wick.data.DecimalColumn;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.Interval;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.Times;
import wick.data.Type;
import wick.data.Zone;

/// Partial bars of a file's price for each set of tags: by minute, hour and day, where that pays.
///
/// They are stored as Parquet. The times of the open and the close count from the bar's start in
/// the table's unit. An exact sum is an integer and its scale or, where it is too long for that,
/// text.
final class Summaries {
  private static final List<Long> WIDTHS = List.of(Times.MINUTE, Times.HOUR, Times.DAY);

  /// The finest summary has this many times fewer rows than the ticks.
  private static final int SHRINKING = 8;

  /// A summary of fewer rows is read so quickly that a coarser one gains nothing.
  private static final int QUICK_ROWS = 2048;

  private static final List<String> EDGE_TIMES = List.of(Ohlc.OPEN_TIME, Ohlc.CLOSE_TIME);
  private static final List<String> PRICES =
      List.of(Names.OPEN, Names.HIGH, Names.LOW, Names.CLOSE);
  private static final List<String> SUMS = List.of(Names.VOLUME, Volume.TURNOVER);
  private static final String SCALE = " scale";
  private static final String TEXT = " text";

  /// One summary, ready to write.
  record Summary(long width, boolean mixed, Batch rows) {}

  private Summaries() {}

  /// The summaries of a file's sorted ticks, the finest first.
  static List<Summary> of(TableForm form, Batch ticks) {
    String price = form.price();
    if (price == null
        || form.time() == null
        || !Collections.disjoint(form.tags(), stateColumns(form).names())) {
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
          summaries.add(new Summary(width, mixed, toStored(form, finer)));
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
    for (int from = 0; from < ticks.rows(); from += QUICK_ROWS * 4) {
      int to = Math.min(from + QUICK_ROWS * 4, ticks.rows());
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

  /// The columns of a summary on disk, with those of the tags that are in `wanted`.
  static Schema storedColumns(TableForm form, Schema wanted) {
    Schema columns = stateColumns(form);
    for (String tag : form.tags()) {
      columns = wanted.has(tag) ? columns.with(new Field(tag, Type.SYMBOL)) : columns;
    }
    return columns;
  }

  private static Schema stateColumns(TableForm form) {
    List<Field> fields =
        new ArrayList<>(
            List.of(
                new Field(Names.TIME, Type.TIME),
                new Field(Names.SYM, Type.SYMBOL),
                new Field(Names.COUNT, Type.INTEGER)));
    for (String name : PRICES) {
      fields.add(new Field(name, Type.DOUBLE));
    }
    for (String name : EDGE_TIMES) {
      fields.add(new Field(name, Type.INTEGER));
    }
    for (String name : sums(form)) {
      fields.add(new Field(name, Type.INTEGER));
      fields.add(new Field(name + SCALE, Type.INTEGER));
      fields.add(new Field(name + TEXT, Type.TEXT));
    }
    return new Schema(fields);
  }

  private static List<String> sums(TableForm form) {
    return form.size() == null ? List.of() : SUMS;
  }

  private static Batch toStored(TableForm form, Batch bars) {
    Batch stored = bars;
    long[] starts = bars.longs(Names.TIME);
    long unit = form.timeUnit().toNanos(1);
    for (String name : EDGE_TIMES) {
      long[] times = bars.longs(name);
      long[] offsets = new long[bars.rows()];
      for (int row = 0; row < offsets.length; row++) {
        offsets[row] = (times[row] - starts[row]) / unit;
      }
      stored = stored.with(new Field(name, Type.INTEGER), new LongColumn(offsets));
    }
    for (String name : sums(form)) {
      stored = withSumSplit(stored, name);
    }
    return stored.project(
        new Schema(
            storedColumns(form, form.view()).fields().stream()
                .filter(stored.schema().fields()::contains)
                .toList()));
  }

  private static Batch withSumSplit(Batch bars, String name) {
    DecimalColumn sums = (DecimalColumn) bars.column(name);
    LongColumn integers = LongColumn.filled(bars.rows(), LongColumn.NULL);
    LongColumn scales = LongColumn.filled(bars.rows(), LongColumn.NULL);
    TextColumn texts = new TextColumn();
    texts.reserve(bars.rows());
    boolean anyText = false;
    for (int row = 0; row < bars.rows(); row++) {
      if (sums.isNull(row)) {
        continue;
      }
      if (sums.isCompact(row) && sums.unscaled(row) != LongColumn.NULL) {
        integers.values()[row] = sums.unscaled(row);
        scales.values()[row] = sums.scale(row);
      } else {
        texts.set(row, String.valueOf(sums.get(row)));
        anyText = true;
      }
    }
    Batch split =
        bars.with(new Field(name, Type.INTEGER), integers)
            .with(new Field(name + SCALE, Type.INTEGER), scales);
    return anyText ? split.with(new Field(name + TEXT, Type.TEXT), texts) : split;
  }

  /// Rows of a summary as the bar engine has them. It takes over the batch.
  static Batch toPartialBars(TableForm form, Batch stored) {
    long[] starts = stored.longs(Names.TIME);
    long unit = form.timeUnit().toNanos(1);
    for (String name : EDGE_TIMES) {
      long[] times = stored.longs(name);
      for (int row = 0; row < stored.rows(); row++) {
        times[row] = starts[row] + times[row] * unit;
      }
    }
    Batch bars = stored;
    for (String name : sums(form)) {
      bars = bars.with(new Field(name, Type.DECIMAL), joinedSum(stored, name));
    }
    return bars;
  }

  private static DecimalColumn joinedSum(Batch stored, String name) {
    long[] integers = stored.longs(name);
    long[] scales = stored.longs(name + SCALE);
    TextColumn texts = (TextColumn) stored.column(name + TEXT);
    DecimalColumn sums = new DecimalColumn();
    sums.reserve(stored.rows());
    sums.setNulls(0, stored.rows());
    for (int row = 0; row < stored.rows(); row++) {
      if (integers[row] != LongColumn.NULL) {
        sums.add(row, integers[row], (int) scales[row]);
      } else if (!texts.isNull(row)) {
        sums.add(row, new BigDecimal(texts.get(row)));
      }
    }
    return sums;
  }
}
