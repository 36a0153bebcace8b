package wick.store;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import wick.bars.Ohlc;
import wick.bars.Volume;
import wick.data.Batch;
import wick.data.DecimalColumn;
import wick.data.Decimals;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Schema;
import wick.data.TextColumn;
import wick.data.Type;

/// A summary's partial bars as they are on disk: as integers, which Parquet keeps in a byte or two.
///
/// | Column | Holds |
/// |---|---|
/// | `open` to `close` | the price times 10 to the `price scale`, or its bits where that is -1 |
/// | `open_time`, `close_time` | how long after the bar's start, in the table's unit |
/// | `volume`, `turnover` | likewise with a scale each, or null where `... text` has the sum |
final class SummaryColumns {
  private static final List<String> PRICES =
      List.of(Names.OPEN, Names.HIGH, Names.LOW, Names.CLOSE);
  private static final List<String> EDGE_TIMES = List.of(Ohlc.OPEN_TIME, Ohlc.CLOSE_TIME);
  private static final List<String> SUMS = List.of(Names.VOLUME, Volume.TURNOVER);
  private static final String SCALE = " scale";
  private static final String TEXT = " text";
  private static final String PRICE_SCALE = "price scale";
  private static final int AS_BITS = -1;

  private SummaryColumns() {}

  /// False where a tag has the name of one of a bar's columns.
  static boolean canHold(TableForm form) {
    return Collections.disjoint(form.tags(), of(form, Schema.of()).names());
  }

  /// The columns, with those of the tags that are in `wanted`.
  static Schema of(TableForm form, Schema wanted) {
    List<Field> fields =
        new ArrayList<>(
            List.of(
                new Field(Names.TIME, Type.TIME),
                new Field(Names.SYM, Type.SYMBOL),
                integer(Names.COUNT),
                integer(PRICE_SCALE)));
    PRICES.forEach(name -> fields.add(integer(name)));
    EDGE_TIMES.forEach(name -> fields.add(integer(name)));
    for (String name : sums(form)) {
      fields.addAll(
          List.of(integer(name), integer(name + SCALE), new Field(name + TEXT, Type.TEXT)));
    }
    for (String tag : form.tags()) {
      if (wanted.has(tag)) {
        fields.add(new Field(tag, Type.SYMBOL));
      }
    }
    return new Schema(fields);
  }

  private static Field integer(String name) {
    return new Field(name, Type.INTEGER);
  }

  private static List<String> sums(TableForm form) {
    return form.size() == null ? List.of() : SUMS;
  }

  static Batch toStored(TableForm form, Batch bars) {
    Batch stored = withPricesScaled(bars);
    long[] starts = bars.longs(Names.TIME);
    long unit = form.timeUnit().toNanos(1);
    for (String name : EDGE_TIMES) {
      stored = stored.with(integer(name), offsets(starts, bars.longs(name), bars.rows(), unit));
    }
    for (String name : sums(form)) {
      stored = withSumSplit(stored, name);
    }
    return stored.project(
        new Schema(
            of(form, form.view()).fields().stream()
                .filter(stored.schema().fields()::contains)
                .toList()));
  }

  private static LongColumn offsets(long[] starts, long[] times, int rows, long unit) {
    long[] offsets = new long[rows];
    for (int row = 0; row < rows; row++) {
      offsets[row] = (times[row] - starts[row]) / unit;
    }
    return new LongColumn(offsets);
  }

  private static Batch withPricesScaled(Batch bars) {
    int rows = bars.rows();
    double[] prices = new double[PRICES.size() * rows];
    for (int index = 0; index < PRICES.size(); index++) {
      System.arraycopy(bars.doubles(PRICES.get(index)), 0, prices, index * rows, rows);
    }
    long[] integers = new long[prices.length];
    int scale = Decimals.unscaleAll(prices, 0, prices.length, integers);
    if (!Decimals.allFit(integers)) {
      scale = AS_BITS;
      // Adding zero turns -0.0, whose bits stand for null, into the 0.0 that the ticks' file has.
      Arrays.setAll(integers, at -> Double.doubleToRawLongBits(prices[at] + 0.0));
    }
    Batch scaled = bars.with(integer(PRICE_SCALE), LongColumn.filled(rows, scale));
    for (int index = 0; index < PRICES.size(); index++) {
      scaled =
          scaled.with(
              integer(PRICES.get(index)),
              new LongColumn(Arrays.copyOfRange(integers, index * rows, (index + 1) * rows)));
    }
    return scaled;
  }

  private static Batch withSumSplit(Batch bars, String name) {
    DecimalColumn sums = (DecimalColumn) bars.column(name);
    LongColumn integers = LongColumn.filled(bars.rows(), LongColumn.NULL);
    LongColumn scales = LongColumn.filled(bars.rows(), LongColumn.NULL);
    TextColumn texts = new TextColumn();
    texts.reserve(bars.rows());
    boolean anyText = split(sums, bars.rows(), integers.values(), scales.values(), texts);
    Batch split = bars.with(integer(name), integers).with(integer(name + SCALE), scales);
    return anyText ? split.with(new Field(name + TEXT, Type.TEXT), texts) : split;
  }

  /// Returns whether any sum needs text.
  private static boolean split(
      DecimalColumn sums, int rows, long[] integers, long[] scales, TextColumn texts) {
    boolean anyText = false;
    for (int row = 0; row < rows; row++) {
      if (sums.isNull(row)) {
        continue;
      }
      if (sums.isCompact(row) && sums.unscaled(row) != LongColumn.NULL) {
        integers[row] = sums.unscaled(row);
        scales[row] = sums.scale(row);
      } else {
        texts.set(row, String.valueOf(sums.get(row)));
        anyText = true;
      }
    }
    return anyText;
  }

  /// Rows of one summary as the bar engine has them. It takes over the batch.
  static Batch toPartialBars(TableForm form, Batch stored) {
    long[] starts = stored.longs(Names.TIME);
    long unit = form.timeUnit().toNanos(1);
    for (String name : EDGE_TIMES) {
      toTimes(starts, stored.longs(name), stored.rows(), unit);
    }
    Batch bars = stored;
    for (String name : PRICES) {
      bars =
          bars.with(
              new Field(name, Type.DOUBLE),
              prices(stored.longs(name), stored.rows(), (int) stored.longs(PRICE_SCALE)[0]));
    }
    for (String name : sums(form)) {
      bars = bars.with(new Field(name, Type.DECIMAL), joinedSum(stored, name));
    }
    return bars;
  }

  private static void toTimes(long[] starts, long[] offsets, int rows, long unit) {
    for (int row = 0; row < rows; row++) {
      offsets[row] = starts[row] + offsets[row] * unit;
    }
  }

  private static DoubleColumn prices(long[] integers, int rows, int scale) {
    double[] prices = new double[rows];
    double one = Decimals.doublePowerOfTen(Math.max(scale, 0));
    for (int row = 0; row < rows; row++) {
      prices[row] =
          scale == AS_BITS ? Double.longBitsToDouble(integers[row]) : (double) integers[row] / one;
    }
    return new DoubleColumn(prices);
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
