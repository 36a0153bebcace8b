package wick.data;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Times, integers and booleans.
public final class LongColumn extends Column {
  public static final long NULL = Long.MIN_VALUE;

  private long[] values;

  public LongColumn(long... values) {
    this.values = values;
  }

  public static LongColumn filled(int rows, long value) {
    long[] values = new long[rows];
    Arrays.fill(values, value);
    return new LongColumn(values);
  }

  public long[] values() {
    return values;
  }

  @Override
  public void reserve(int rows) {
    if (rows > values.length) {
      values = Arrays.copyOf(values, grown(values.length, rows));
    }
  }

  @Override
  public boolean isNull(int row) {
    return values[row] == NULL;
  }

  @Override
  public int nulls(int rows) {
    int nulls = 0;
    for (int row = 0; row < rows; row++) {
      nulls += values[row] == NULL ? 1 : 0;
    }
    return nulls;
  }

  @Override
  public void setNulls(int from, int to) {
    Arrays.fill(values, from, to, NULL);
  }

  @Override
  public @Nullable Long get(int row) {
    return isNull(row) ? null : values[row];
  }

  @Override
  public boolean areEqual(int row, int other) {
    return values[row] == values[other];
  }

  @Override
  Column emptyCopy() {
    return new LongColumn();
  }

  @Override
  void gather(Column source, int[] rows, int count) {
    long[] from = ((LongColumn) source).values;
    long[] to = values;
    for (int i = 0; i < count; i++) {
      to[i] = from[rows[i]];
    }
  }

  @Override
  public void copy(Column source, int from, int to, int at) {
    System.arraycopy(((LongColumn) source).values, from, values, at, to - from);
  }

  @Override
  long encodedBytes(int from, int to) {
    return Packing.mostBytes(to - from);
  }

  @Override
  void encode(int from, int to, ByteBuffer out) {
    Packing.pack(values, from, to, out);
  }

  @Override
  void decode(ByteBuffer in, int at, int count) {
    Packing.unpack(in, values, at, count);
  }
}
