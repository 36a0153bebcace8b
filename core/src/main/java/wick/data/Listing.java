package wick.data;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// A small table that is filled by hand, row by row, and then written like any result.
public final class Listing {
  private final Batch rows;

  public Listing(Field... columns) {
    this.rows = Batch.empty(Schema.of(columns), new Dictionary());
  }

  /// Adds a row of text, and of longs for integers and times. Any may be null.
  public void add(@Nullable Object... values) {
    int row = rows.rows();
    rows.addNulls(1);
    for (int index = 0; index < values.length; index++) {
      Object value = values[index];
      if (rows.column(index) instanceof LongColumn longs && value instanceof Number number) {
        longs.values()[row] = number.longValue();
      } else if (value != null) {
        ((TextColumn) rows.column(index)).set(row, value.toString());
      }
    }
  }

  public Rows rows() {
    return Rows.of(rows.schema(), rows.refine(TimeUnit.MILLISECONDS), List.of(rows));
  }
}
