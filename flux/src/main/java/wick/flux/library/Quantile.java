package wick.flux.library;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.TableHead;
import wick.flux.value.FluxType;

/// The value below which a fraction of a column's values lie.
///
/// The estimate is that of a t-digest which has merged no values, and so is never coarser than
/// InfluxDB's.
final class Quantile implements Reduction.Summary {
  private final FluxType type;
  private final double fraction;
  private final boolean isEstimate;
  private final Allowance.Hold hold;
  private double[] values = {};
  private int count;

  private Quantile(FluxType type, double fraction, boolean isEstimate, Allowance.Hold hold) {
    this.type = type;
    this.fraction = fraction;
    this.isEstimate = isEstimate;
    this.hold = hold;
  }

  static Reduction.Kind kind(double fraction, boolean isEstimate) {
    return (input, column, hold) -> {
      FluxType type = Tables.requireNumber(input, column);
      return Reduction.aggregate(
          input, column, FluxType.FLOAT, () -> new Quantile(type, fraction, isEstimate, hold));
    };
  }

  /// The first whole row, by value, at which the fraction is reached.
  static FluxTable select(
      FluxTable table, String column, double fraction, Allowance allowance, Allowance.Hold hold) {
    TableHead head = table.head();
    head.require(column);
    Batch all = Tables.whole(table, hold);
    int nulls = head.column(all, column).nulls(all.rows());
    int[] order = new Sorting(List.of(column), false, allowance).order(head, all, hold);
    int rank = nulls + Math.max(0, (int) Math.ceil(fraction * (all.rows() - nulls)) - 1);
    return Tables.withoutTies(
        Tables.picked(
            head, all, Arrays.copyOfRange(order, rank, Math.min(rank + 1, order.length))));
  }

  @Override
  public void add(Column cells, int from, int to) {
    if (count + to - from > values.length) {
      int room = Math.max(count + to - from, count + count / 2);
      hold.add((long) Double.BYTES * (room - values.length));
      values = Arrays.copyOf(values, room);
    }
    for (int row = from; row < to; row++) {
      values[count] = Reduction.number(type, cells, row);
      count += cells.isNull(row) ? 0 : 1;
    }
  }

  @Override
  public @Nullable Object result() {
    if (count == 0) {
      return null;
    }
    Arrays.sort(values, 0, count);
    double rank =
        isEstimate ? Math.clamp(fraction * count - 0.5, 0, count - 1.0) : fraction * (count - 1);
    int below = (int) rank;
    return rank == below || values[below] == values[below + 1]
        ? values[below]
        : values[below] * (below + 1 - rank) + values[below + 1] * (rank - below);
  }
}
