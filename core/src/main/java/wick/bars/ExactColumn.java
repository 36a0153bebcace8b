package wick.bars;

import java.math.BigDecimal;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import wick.data.DecimalColumn;
import wick.data.Decimals;

/// A batch's column of doubles as integers at one scale, for exact sums. For one thread.
///
/// The rare value with no integer form, and the rare product too large for one, go by `BigDecimal`.
final class ExactColumn {
  private double[] values = {};
  private long[] unscaled = {};
  private long[] products = {};
  private int scale;

  void load(double[] column, int rows) {
    values = column;
    unscaled = unscaled.length < rows ? new long[column.length] : unscaled;
    scale = Decimals.unscaleAll(values, 0, rows, unscaled);
  }

  void sum(Runs runs, DecimalColumn sums) {
    addRuns(unscaled, scale, runs, sums, row -> Double.isNaN(values[row]) ? null : exact(row));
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
            Double.isNaN(values[row]) || Double.isNaN(other.values[row])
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

  /// Writes the exact mean of each row of this and `other`, rounded once to a double.
  void mean(ExactColumn other, int rows, double[] out) {
    int common = Math.max(scale, other.scale);
    for (int row = 0; row < rows; row++) {
      long left = Decimals.shiftLeft(unscaled[row], common - scale);
      long right = Decimals.shiftLeft(other.unscaled[row], common - other.scale);
      long tenths =
          left == Decimals.UNFIT || right == Decimals.UNFIT
              ? Decimals.UNFIT
              : Decimals.multiply(left + right, 5);
      if (tenths != Decimals.UNFIT) {
        out[row] = Decimals.toDouble(tenths, common + 1);
      } else if (Double.isNaN(values[row]) || Double.isNaN(other.values[row])) {
        out[row] = Double.NaN;
      } else {
        out[row] =
            exact(row).add(other.exact(row)).multiply(BigDecimal.valueOf(5, 1)).doubleValue();
      }
    }
  }

  private BigDecimal exact(int row) {
    return unscaled[row] == Decimals.UNFIT
        ? BigDecimal.valueOf(values[row])
        : BigDecimal.valueOf(unscaled[row], scale);
  }
}
