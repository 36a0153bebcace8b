package wick.parquet;

import dev.hardwood.Validity;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntConsumer;
import wick.data.Column;
import wick.data.Decimals;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.WickException;

/// The [Decoder]s of numbers and booleans.
final class NumberDecoding {
  /// Under this bound, decimals of one scale lie further apart than floats do.
  private static final int FLOAT_DIGITS_BOUND = 1 << 23;

  private NumberDecoding() {}

  static LongColumn booleans(ColumnReader reader) {
    boolean[] flags = reader.getBooleans();
    long[] values = new long[reader.getRecordCount()];
    Arrays.setAll(values, row -> flags[row] ? 1 : 0);
    return withNulls(new LongColumn(values), reader);
  }

  static LongColumn integers(ColumnReader reader) {
    return withNulls(new LongColumn(longs(reader)), reader);
  }

  static LongColumn unsigned(ColumnReader reader) {
    long[] values = longs(reader);
    long mask = reader.getColumnSchema().type() == PhysicalType.INT32 ? 0xffff_ffffL : -1;
    for (int row = 0; row < values.length; row++) {
      values[row] &= mask;
      if (values[row] < 0) {
        throw new WickException(
            Long.toUnsignedString(values[row]) + " is too large for an integer",
            "export the column as text");
      }
    }
    return withNulls(new LongColumn(values), reader);
  }

  static DoubleColumn doubles(ColumnReader reader) {
    return finite(Arrays.copyOf(reader.getDoubles(), reader.getRecordCount()), reader);
  }

  /// A float stands for its shortest decimal: 1.1f becomes 1.1, not 1.100000023841858.
  static DoubleColumn floats(ColumnReader reader) {
    float[] floats = reader.getFloats();
    double[] values = new double[reader.getRecordCount()];
    double power = 1;
    for (int row = 0; row < values.length; row++) {
      float value = floats[row];
      double digits = Math.rint(value * power);
      values[row] = digits / power;
      if (Float.isFinite(value)
          && ((float) values[row] != value || Math.abs(digits) >= FLOAT_DIGITS_BOUND)) {
        BigDecimal shortest = new BigDecimal(Float.toString(value));
        values[row] = shortest.doubleValue();
        power = Decimals.powerOfTen(Math.clamp(shortest.scale(), 0, 10));
      }
    }
    return finite(values, reader);
  }

  static DoubleColumn decimals(ColumnReader reader, int scale) {
    double[] values = new double[reader.getRecordCount()];
    PhysicalType stored = reader.getColumnSchema().type();
    if (stored == PhysicalType.INT32 || stored == PhysicalType.INT64) {
      long[] unscaled = longs(reader);
      Arrays.setAll(values, row -> Decimals.toDouble(unscaled[row], scale));
    } else {
      byte[] bytes = reader.getBinaryValues();
      int[] starts = reader.getBinaryStarts();
      int[] ends = reader.getBinaryEnds();
      Arrays.setAll(values, row -> decimal(bytes, starts[row], ends[row], scale));
    }
    return finite(values, reader);
  }

  /// Reads big-endian two's complement, which mostly has far more bytes than it needs.
  private static double decimal(byte[] bytes, int from, int to, int scale) {
    long unscaled = from < to && bytes[from] < 0 ? -1 : 0;
    for (int at = from; at < to; at++) {
      if ((unscaled << 8) >> 8 != unscaled) {
        return new BigDecimal(new BigInteger(bytes, from, to - from), scale).doubleValue();
      }
      unscaled = (unscaled << 8) | (bytes[at] & 0xff);
    }
    return Decimals.toDouble(unscaled, scale);
  }

  static Decoder asDoubles(Decoder integers) {
    return reader -> {
      long[] whole = ((LongColumn) integers.decode(reader)).values();
      double[] values = new double[whole.length];
      Arrays.setAll(values, row -> (double) whole[row]);
      return withNulls(new DoubleColumn(values), reader);
    };
  }

  /// A copy of an INT32 or INT64 column, with zero in its null rows.
  static long[] longs(ColumnReader reader) {
    int rows = reader.getRecordCount();
    long[] values =
        reader.getColumnSchema().type() == PhysicalType.INT32
            ? Arrays.stream(reader.getInts(), 0, rows).asLongStream().toArray()
            : Arrays.copyOf(reader.getLongs(), rows);
    forEachNull(reader, row -> values[row] = 0);
    return values;
  }

  private static DoubleColumn finite(double[] values, ColumnReader reader) {
    DoubleColumn column = withNulls(new DoubleColumn(values), reader);
    for (double value : values) {
      if (Double.isInfinite(value)) {
        throw new WickException("a value is infinite", "export such values as null");
      }
    }
    return column;
  }

  static <C extends Column> C withNulls(C column, ColumnReader reader) {
    forEachNull(reader, row -> column.setNulls(row, row + 1));
    return column;
  }

  private static void forEachNull(ColumnReader reader, IntConsumer action) {
    Validity validity = reader.getLeafValidity();
    int rows = reader.getRecordCount();
    for (int row = validity.nextNull(0, rows); row >= 0; row = validity.nextNull(row + 1, rows)) {
      action.accept(row);
    }
  }
}
