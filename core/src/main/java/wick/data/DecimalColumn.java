package wick.data;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Exact decimal sums of any size.
///
/// A row is `unscaled / 10^scale`, plus a `BigDecimal` excess in the rare row that has outgrown 64
/// bits. Sums therefore run on integers and never overflow.
public final class DecimalColumn extends Column {
  private static final byte NULL_SCALE = -1;
  private static final BigDecimal[] NO_EXCESS = {};

  private long[] unscaled = {};
  private byte[] scales = {};
  private @Nullable BigDecimal[] excess = NO_EXCESS;

  /// Whether [#unscaled] and [#scale] alone give the value of a row that is not null.
  public boolean isCompact(int row) {
    return excessAt(row) == null;
  }

  public long unscaled(int row) {
    return unscaled[row];
  }

  /// Between 0 and 127 in a row that is not null.
  public int scale(int row) {
    return scales[row];
  }

  /// The double nearest to a row, which is NaN for null.
  public double nearest(int row) {
    if (isNull(row)) {
      return Double.NaN;
    }
    return isCompact(row)
        ? Decimals.toDouble(unscaled[row], scales[row])
        : requireNonNull(get(row)).doubleValue();
  }

  /// Adds `amount / 10^scale` to a row. A null row counts as zero.
  public void add(int row, long amount, int scale) {
    long sum = unscaled[row] + amount;
    boolean overflows = ((unscaled[row] ^ sum) & (amount ^ sum)) < 0;
    if (scales[row] == scale && !overflows) {
      unscaled[row] = sum;
    } else if (isNull(row)) {
      unscaled[row] = amount;
      scales[row] = (byte) scale;
    } else {
      addRescaling(row, amount, scale);
    }
  }

  public void add(int row, BigDecimal amount) {
    if (isNull(row)) {
      add(row, 0, 0);
    }
    BigDecimal before = excessAt(row);
    setExcess(row, before == null ? amount : before.add(amount));
  }

  /// Adds a row of another column, unless it is null.
  public void add(int row, DecimalColumn source, int sourceRow) {
    if (!source.isNull(sourceRow)) {
      add(row, source.unscaled[sourceRow], source.scales[sourceRow]);
      BigDecimal more = source.excessAt(sourceRow);
      if (more != null) {
        add(row, more);
      }
    }
  }

  private void addRescaling(int row, long amount, int scale) {
    int common = Math.max(scale, scales[row]);
    long left = Decimals.shiftLeft(unscaled[row], common - scales[row]);
    long right = Decimals.shiftLeft(amount, common - scale);
    if (left != Decimals.UNFIT && right != Decimals.UNFIT) {
      unscaled[row] = left + right;
      scales[row] = (byte) common;
    } else {
      add(row, BigDecimal.valueOf(unscaled[row], scales[row]));
      unscaled[row] = amount;
      scales[row] = (byte) scale;
    }
  }

  private @Nullable BigDecimal excessAt(int row) {
    return row < excess.length ? excess[row] : null;
  }

  private void setExcess(int row, @Nullable BigDecimal value) {
    if (value != null && row >= excess.length) {
      excess = Arrays.copyOf(excess, unscaled.length);
    }
    if (row < excess.length) {
      excess[row] = value;
    }
  }

  private void set(int row, DecimalColumn source, int sourceRow) {
    unscaled[row] = source.unscaled[sourceRow];
    scales[row] = source.scales[sourceRow];
    setExcess(row, source.excessAt(sourceRow));
  }

  @Override
  public void reserve(int rows) {
    if (rows > unscaled.length) {
      unscaled = Arrays.copyOf(unscaled, grown(unscaled.length, rows));
      scales = Arrays.copyOf(scales, unscaled.length);
    }
  }

  @Override
  public boolean isNull(int row) {
    return scales[row] == NULL_SCALE;
  }

  @Override
  public void setNulls(int from, int to) {
    Arrays.fill(scales, from, to, NULL_SCALE);
    Arrays.fill(excess, Math.min(from, excess.length), Math.min(to, excess.length), null);
  }

  @Override
  public @Nullable BigDecimal get(int row) {
    if (isNull(row)) {
      return null;
    }
    BigDecimal compact = BigDecimal.valueOf(unscaled[row], scales[row]);
    BigDecimal more = excessAt(row);
    return more == null ? compact : compact.add(more);
  }

  @Override
  Column emptyCopy() {
    return new DecimalColumn();
  }

  @Override
  void gather(Column source, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      set(i, (DecimalColumn) source, rows[i]);
    }
  }

  @Override
  public void copy(Column source, int from, int to, int at) {
    for (int row = from; row < to; row++) {
      set(at + row - from, (DecimalColumn) source, row);
    }
  }

  @Override
  long encodedBytes(int from, int to) {
    long total = (Long.BYTES + 1L) * (to - from) + Integer.BYTES;
    for (int row = from; row < Math.min(to, excess.length); row++) {
      BigDecimal more = excess[row];
      total += more == null ? 0 : 3 * Integer.BYTES + more.unscaledValue().bitLength() / 8 + 1;
    }
    return total;
  }

  @Override
  void encode(int from, int to, ByteBuffer out) {
    out.asLongBuffer().put(unscaled, from, to - from);
    out.position(out.position() + Long.BYTES * (to - from)).put(scales, from, to - from);
    for (int row = from; row < Math.min(to, excess.length); row++) {
      BigDecimal more = excess[row];
      if (more != null) {
        byte[] digits = more.unscaledValue().toByteArray();
        out.putInt(row - from).putInt(more.scale()).putInt(digits.length).put(digits);
      }
    }
    out.putInt(-1);
  }

  @Override
  void decode(ByteBuffer in, int at, int count) {
    setNulls(at, at + count);
    in.asLongBuffer().get(unscaled, at, count);
    in.position(in.position() + Long.BYTES * count).get(scales, at, count);
    for (int row = in.getInt(); row >= 0; row = in.getInt()) {
      int scale = in.getInt();
      byte[] digits = new byte[in.getInt()];
      in.get(digits);
      setExcess(at + row, new BigDecimal(new BigInteger(digits), scale));
    }
  }
}
