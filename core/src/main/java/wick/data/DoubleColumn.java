package wick.data;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Prices and sizes. NaN is null, and no value is infinite.
public final class DoubleColumn extends Column {
  private double[] values;

  public DoubleColumn(double... values) {
    this.values = values;
  }

  public double[] values() {
    return values;
  }

  /// The first row of `[from, to)` that is null, or else `to`.
  public static int firstNull(double[] values, int from, int to) {
    for (int row = from; row < to; row++) {
      if (Double.isNaN(values[row])) {
        return row;
      }
    }
    return to;
  }

  @Override
  public void reserve(int rows) {
    if (rows > values.length) {
      values = Arrays.copyOf(values, grown(values.length, rows));
    }
  }

  @Override
  public boolean isNull(int row) {
    return Double.isNaN(values[row]);
  }

  @Override
  public int nulls(int rows) {
    return firstNull(values, 0, rows) == rows ? 0 : super.nulls(rows);
  }

  @Override
  public void setNulls(int from, int to) {
    Arrays.fill(values, from, to, Double.NaN);
  }

  @Override
  public @Nullable Double get(int row) {
    return isNull(row) ? null : values[row];
  }

  @Override
  public boolean areEqual(int row, int other) {
    return values[row] == values[other] || (isNull(row) && isNull(other));
  }

  @Override
  Column emptyCopy() {
    return new DoubleColumn();
  }

  @Override
  void gather(Column source, int[] rows, int count) {
    double[] from = ((DoubleColumn) source).values;
    double[] to = values;
    for (int i = 0; i < count; i++) {
      to[i] = from[rows[i]];
    }
  }

  @Override
  public void copy(Column source, int from, int to, int at) {
    System.arraycopy(((DoubleColumn) source).values, from, values, at, to - from);
  }

  @Override
  long encodedBytes(int from, int to) {
    return 1 + Packing.mostBytes(to - from);
  }

  /// Prices go as the small integers that they are at some scale, and anything else as its bits.
  @Override
  void encode(int from, int to, ByteBuffer out) {
    long[] integers = new long[to - from];
    int scale = Decimals.unscaleAll(values, from, to, integers);
    boolean whole = Decimals.allFit(integers);
    out.put((byte) (whole ? scale : -1));
    if (whole) {
      Packing.pack(integers, 0, integers.length, out);
    } else {
      out.asDoubleBuffer().put(values, from, to - from);
      out.position(out.position() + Double.BYTES * (to - from));
    }
  }

  @Override
  void decode(ByteBuffer in, int at, int count) {
    int scale = in.get();
    if (scale < 0) {
      in.asDoubleBuffer().get(values, at, count);
      in.position(in.position() + Double.BYTES * count);
      return;
    }
    long[] integers = new long[count];
    Packing.unpack(in, integers, 0, count);
    double one = Decimals.doublePowerOfTen(scale);
    for (int row = 0; row < count; row++) {
      values[at + row] = (double) integers[row] / one;
    }
  }
}
