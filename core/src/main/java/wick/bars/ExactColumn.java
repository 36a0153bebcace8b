package wick.bars;

import java.math.BigDecimal;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Decimals;
import wick.data.DoubleColumn;
import wick.data.LongColumn;

/// A batch's column of numbers as integers at one scale, for exact sums. For one thread.
///
/// The rare value with no integer form, and the rare product too large for one, go by `BigDecimal`.
final class ExactColumn {
  private Column values = new DoubleColumn();
  private long[] unscaled = {};
  private long[] products = {};
  private int scale;

  void load(Column numbers, int rows) {
    values = numbers;
    unscaled = unscaled.length < rows ? new long[rows + rows / 8] : unscaled;
    if (numbers instanceof DoubleColumn doubles) {
      scale = Decimals.unscaleAll(doubles.values(), 0, rows, unscaled);
      return;
    }
    scale = 0;
    long[] integers = ((LongColumn) numbers).values();
    for (int row = 0; row < rows; row++) {
      unscaled[row] = Decimals.multiply(integers[row], 1);
    }
  }

  void sum(Runs runs, DecimalColumn sums) {
    addRuns(unscaled, scale, runs, sums, row -> values.isNull(row) ? null : exact(row));
  }

  void sumProducts(ExactColumn other, Runs runs, DecimalColumn sums) {
    int rows = runs.bounds[runs.count];
    products = products.length < rows ? new long[unscaled.length] : products;
    multiply(unscaled, other.unscaled, rows, products);
    addRuns(
        products,
        scale + other.scale,
        runs,
        sums,
        row ->
            values.isNull(row) || other.values.isNull(row)
                ? null
                : exact(row).multiply(other.exact(row)));
  }

  private static void multiply(long[] left, long[] right, int rows, long[] out) {
    for (int row = 0; row < rows; row++) {
      out[row] =
          left[row] == Decimals.UNFIT || right[row] == Decimals.UNFIT
              ? Decimals.UNFIT
              : Decimals.multiply(left[row], right[row]);
    }
  }

  /// `unfit` gives the amounts that have no integer form, or null for those that are null.
  private static void addRuns(
      long[] amounts,
      int scale,
      Runs runs,
      DecimalColumn sums,
      IntFunction<@Nullable BigDecimal> unfit) {
    for (int run = 0; run < runs.count; run++) {
      int slot = runs.slots[run];
      int end = runs.bounds[run + 1];
      for (int row = runs.bounds[run]; row < end; ) {
        long sum = amounts[row++];
        if (sum == Decimals.UNFIT) {
          BigDecimal amount = unfit.apply(row - 1);
          if (amount != null) {
            sums.add(slot, amount);
          }
          continue;
        }
        // Both are under 2^62, so their sum cannot overflow.
        while (row < end && amounts[row] != Decimals.UNFIT && Math.abs(sum) < 1L << 62) {
          sum += amounts[row++];
        }
        sums.add(slot, sum, scale);
      }
    }
  }

  /// Writes `(this + sign * other) * tenths / 10` of each row, rounded once to a double.
  void combine(int sign, ExactColumn other, int tenths, int rows, double[] out) {
    int common = Math.max(scale, other.scale);
    for (int row = 0; row < rows; row++) {
      long left = Decimals.shiftLeft(unscaled[row], common - scale);
      long right = Decimals.shiftLeft(other.unscaled[row], common - other.scale);
      long combined =
          left == Decimals.UNFIT || right == Decimals.UNFIT
              ? Decimals.UNFIT
              : Decimals.multiply(left + sign * right, tenths);
      if (combined != Decimals.UNFIT) {
        out[row] = Decimals.toDouble(combined, common + 1);
      } else if (values.isNull(row) || other.values.isNull(row)) {
        out[row] = Double.NaN;
      } else {
        BigDecimal sum = exact(row).add(other.exact(row).multiply(BigDecimal.valueOf(sign)));
        double rounded = sum.multiply(BigDecimal.valueOf(tenths, 1)).doubleValue();
        out[row] = Double.isInfinite(rounded) ? Double.NaN : rounded;
      }
    }
  }

  DecimalColumn toDecimals(int rows) {
    DecimalColumn decimals = nulls(rows);
    for (int row = 0; row < rows; row++) {
      if (unscaled[row] != Decimals.UNFIT) {
        decimals.add(row, unscaled[row], scale);
      } else if (!values.isNull(row)) {
        decimals.add(row, exact(row));
      }
    }
    return decimals;
  }

  static DecimalColumn nulls(int rows) {
    DecimalColumn nulls = new DecimalColumn();
    nulls.reserve(rows);
    nulls.setNulls(0, rows);
    return nulls;
  }

  private BigDecimal exact(int row) {
    return unscaled[row] == Decimals.UNFIT
        ? decimal(values, row)
        : BigDecimal.valueOf(unscaled[row], scale);
  }

  /// A row of doubles or integers that is not null.
  static BigDecimal decimal(Column numbers, int row) {
    return numbers instanceof DoubleColumn doubles
        ? BigDecimal.valueOf(doubles.values()[row])
        : BigDecimal.valueOf(((LongColumn) numbers).values()[row]);
  }
}
