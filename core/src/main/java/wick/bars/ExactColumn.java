package wick.bars;

import java.math.BigDecimal;
import wick.data.DecimalColumn;
import wick.data.Decimals;

/// A batch's column of doubles as integers at one scale, for exact sums. For one thread.
///
/// The rare value with no integer form, and the rare product too large for one, go by `BigDecimal`.
final class ExactColumn {
  private double[] values = {};
  private long[] unscaled = {};
  private int scale;

  void load(double[] column, int rows) {
    values = column;
    unscaled = unscaled.length < rows ? new long[column.length] : unscaled;
    scale = Decimals.unscaleAll(values, 0, rows, unscaled);
  }

  void sum(Runs runs, DecimalColumn sums) {
    for (int run = 0; run < runs.count; run++) {
      int slot = runs.slots[run];
      for (int row = runs.bounds[run]; row < runs.bounds[run + 1]; row++) {
        if (unscaled[row] != Decimals.UNFIT) {
          sums.add(slot, unscaled[row], scale);
        } else if (!Double.isNaN(values[row])) {
          sums.add(slot, exact(row));
        }
      }
    }
  }

  void sumProducts(ExactColumn other, Runs runs, DecimalColumn sums) {
    for (int run = 0; run < runs.count; run++) {
      int slot = runs.slots[run];
      for (int row = runs.bounds[run]; row < runs.bounds[run + 1]; row++) {
        long left = unscaled[row];
        long right = other.unscaled[row];
        long product =
            left == Decimals.UNFIT || right == Decimals.UNFIT
                ? Decimals.UNFIT
                : Decimals.multiply(left, right);
        if (product != Decimals.UNFIT) {
          sums.add(slot, product, scale + other.scale);
        } else if (!Double.isNaN(values[row]) && !Double.isNaN(other.values[row])) {
          sums.add(slot, exact(row).multiply(other.exact(row)));
        }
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
