package wick.flux.library;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Decimals;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.flux.table.Allowance;
import wick.flux.table.TableHead;
import wick.flux.value.FluxType;

/// `sum` and `mean`, in the decimal arithmetic of bars, so that they agree with those to the digit.
final class ExactSum implements Reduction.Summary {
  private final FluxType type;
  private final boolean isMean;
  private final DecimalColumn total = nothing();
  private long count;

  /// The sum of the infinite values, which have no decimal.
  private double infinite;

  private ExactSum(FluxType type, boolean isMean) {
    this.type = type;
    this.isMean = isMean;
  }

  static Reduction sum(TableHead input, String column, Allowance.Hold hold) {
    FluxType type = Tables.requireNumber(input, column);
    return Reduction.aggregate(input, column, type, () -> new ExactSum(type, false));
  }

  static Reduction mean(TableHead input, String column, Allowance.Hold hold) {
    FluxType type = Tables.requireNumber(input, column);
    return Reduction.aggregate(input, column, FluxType.FLOAT, () -> new ExactSum(type, true));
  }

  private static DecimalColumn nothing() {
    DecimalColumn one = new DecimalColumn();
    one.reserve(1);
    one.setNulls(0, 1);
    return one;
  }

  @Override
  public void add(Column cells, int from, int to) {
    if (cells instanceof DoubleColumn doubles) {
      addFloats(doubles.values(), from, to);
    } else {
      addIntegers(((LongColumn) cells).values(), from, to);
    }
  }

  private void addFloats(double[] values, int from, int to) {
    long[] unscaled = new long[to - from];
    int scale = Decimals.unscaleAll(values, from, to, unscaled);
    for (int row = from; row < to; row++) {
      if (unscaled[row - from] != Decimals.UNFIT) {
        total.add(0, unscaled[row - from], scale);
      } else if (Double.isFinite(values[row])) {
        total.add(0, BigDecimal.valueOf(values[row]));
      } else if (Double.isInfinite(values[row])) {
        infinite += values[row];
      } else {
        continue;
      }
      count++;
    }
  }

  private void addIntegers(long[] values, int from, int to) {
    for (int row = from; row < to; row++) {
      if (values[row] == LongColumn.NULL) {
        continue;
      }
      if (type == FluxType.UINT && values[row] < 0) {
        total.add(0, new BigDecimal(Long.toUnsignedString(values[row])));
      } else {
        total.add(0, values[row], 0);
      }
      count++;
    }
  }

  @Override
  public @Nullable Object result() {
    if (count == 0) {
      return null;
    } else if (infinite != 0) {
      return infinite;
    } else if (isMean) {
      DecimalColumn divisor = nothing();
      divisor.add(0, count, 0);
      return Decimals.quotient(total, divisor, 0);
    } else if (type == FluxType.FLOAT) {
      return total.nearest(0);
    }
    // Integers wrap, as they do in Flux's own arithmetic.
    return type.ofBits(requireNonNull(total.get(0)).longValue());
  }
}
