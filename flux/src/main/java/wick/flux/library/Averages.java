package wick.flux.library;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.DoubleUnaryOperator;
import wick.flux.table.Allowance;

/// Moving averages, which take one value after another. NaN is null, and is passed over.
final class Averages {
  private Averages() {}

  /// The mean of the last `length` rows.
  static final class Simple implements DoubleUnaryOperator {
    private static final int VALUE_BYTES = 24;

    private final long length;
    private final Allowance.Hold hold;
    private final Deque<Double> recent = new ArrayDeque<>();
    private long seen;
    private double sum;
    private int count;

    Simple(long length, Allowance.Hold hold) {
      this.length = length;
      this.hold = hold;
    }

    @Override
    public double applyAsDouble(double value) {
      recent.add(value);
      tally(value, 1);
      if (recent.size() <= length) {
        hold.add(VALUE_BYTES);
      } else {
        double oldest = recent.removeFirst();
        tally(oldest, -1);
        // Adding up afresh now and then keeps old values' rounding out of the sum.
        if (++seen % length == 0 || Double.isInfinite(oldest)) {
          sum = 0;
          count = 0;
          recent.forEach(kept -> tally(kept, 1));
        }
      }
      return count == 0 ? Double.NaN : sum / count;
    }

    private void tally(double value, int sign) {
      if (!Double.isNaN(value)) {
        sum += sign * value;
        count += sign;
      }
    }
  }

  /// Starts as the mean of the first `length` rows.
  static final class Exponential implements DoubleUnaryOperator {
    private final long length;
    private final double weight;
    private long seen;
    private double sum;
    private long count;
    private double average = Double.NaN;

    Exponential(long length) {
      this.length = length;
      this.weight = 2 / (1.0 + (double) length);
    }

    @Override
    public double applyAsDouble(double value) {
      seen++;
      if (Double.isNaN(value)) {
        return average;
      } else if (seen <= length || count == 0) {
        sum += value;
        average = sum / (double) ++count;
      } else {
        average = value * weight + average * (1 - weight);
      }
      return average;
    }
  }
}
