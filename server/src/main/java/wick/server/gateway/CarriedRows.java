package wick.server.gateway;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Rows;
import wick.data.SerialRows;

/// Rows in which each null has the latest value of its column and series, if there has been one.
final class CarriedRows extends SerialRows {
  private final List<String> series;

  /// Each series' row of [#latest].
  private final Map<List<@Nullable Object>, Integer> slots = new HashMap<>();

  private @Nullable Batch latest;

  CarriedRows(Rows source, List<String> series, int threads) {
    super(source, threads);
    this.series = series;
  }

  @Override
  protected @Nullable Batch next() {
    Batch batch = pull();
    if (batch == null) {
      return null;
    }
    // A copy has let go of the texts that were replaced.
    Batch values =
        latest == null
            ? batch.emptyCopy()
            : latest.select(Batch.allRows(latest.rows()), latest.rows());
    latest = values;
    Batch keys = batch.project(schema().project(series));
    int slot = 0;
    for (int row = 0; row < batch.rows(); row++) {
      if (row == 0 || !keys.areEqual(row, row - 1)) {
        slot = slots.computeIfAbsent(keys.row(row), _ -> values.rows());
        values.addNulls(slots.size() - values.rows());
      }
      for (int index = 0; index < schema().size(); index++) {
        Column column = batch.column(index);
        if (column.isNull(row)) {
          column.copy(values.column(index), slot, slot + 1, row);
        } else {
          values.column(index).copy(column, row, row + 1, slot);
        }
      }
    }
    return batch;
  }
}
