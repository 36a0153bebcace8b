package wick.flux.library;

import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.flux.table.Allowance;
import wick.flux.table.TableHead;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// `count`, `spread` and `stddev`.
final class Summaries {
  private Summaries() {}

  static Reduction count(TableHead input, String column, Allowance.Hold hold) {
    return Reduction.aggregate(input, column, FluxType.INT, Count::new);
  }

  static Reduction spread(TableHead input, String column, Allowance.Hold hold) {
    FluxType type = Tables.requireNumber(input, column);
    return Reduction.aggregate(input, column, type, () -> new Spread(type));
  }

  static Reduction.Kind deviation(boolean ofSample) {
    return (input, column, _) -> {
      FluxType type = Tables.requireNumber(input, column);
      return Reduction.aggregate(
          input, column, FluxType.FLOAT, () -> new Deviation(type, ofSample));
    };
  }

  /// Nulls count too.
  private static final class Count implements Reduction.Summary {
    private long rows;

    @Override
    public void add(Column cells, int from, int to) {
      rows += to - from;
    }

    @Override
    public Object result() {
      return rows;
    }
  }

  private static final class Spread implements Reduction.Summary {
    private final FluxType type;
    private @Nullable Object least;
    private @Nullable Object most;

    Spread(FluxType type) {
      this.type = type;
    }

    @Override
    public void add(Column cells, int from, int to) {
      for (int row = from; row < to; row++) {
        Object value = type.get(cells, row);
        if (value != null) {
          least = least == null || FluxValues.compare(value, least) < 0 ? value : least;
          most = FluxValues.compare(value, most) > 0 ? value : most;
        }
      }
    }

    @Override
    public @Nullable Object result() {
      if (least == null || most == null) {
        return null;
      }
      return most instanceof Double high
          ? (Object) (high - (Double) least)
          : type.ofBits(FluxType.bits(most) - FluxType.bits(least));
    }
  }

  /// Welford's method, which loses no digits when the values are far from zero.
  private static final class Deviation implements Reduction.Summary {
    private final FluxType type;
    private final boolean ofSample;
    private long count;
    private double mean;
    private double squares;

    Deviation(FluxType type, boolean ofSample) {
      this.type = type;
      this.ofSample = ofSample;
    }

    @Override
    public void add(Column cells, int from, int to) {
      for (int row = from; row < to; row++) {
        double value = Reduction.number(type, cells, row);
        if (!Double.isNaN(value)) {
          double distance = value - mean;
          mean += distance / (double) ++count;
          squares += distance * (value - mean);
        }
      }
    }

    @Override
    public @Nullable Object result() {
      long freedom = ofSample ? count - 1 : count;
      return freedom < 1 ? null : Math.sqrt(squares / (double) freedom);
    }
  }
}
