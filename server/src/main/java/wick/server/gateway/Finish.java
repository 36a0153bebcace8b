package wick.server.gateway;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.MappedRows;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Schema;
import wick.options.Values;
import wick.query.Query;
import wick.store.TableForm;

/// What Refinery does to a result last of all: fills its nulls, sorts it, and gives its columns the
/// names that they are stored under.
///
/// @param series the columns that tell apart the series within which values are carried forward
/// @param sortBy empty where the query's own order serves
/// @param limit how many of the sorted rows to keep
record Finish(
    @Nullable Filling filling,
    List<String> series,
    List<String> shown,
    List<String> sortBy,
    long limit) {
  /// What takes the place of a null.
  enum Filling {
    ZERO,
    FORWARD
  }

  static Finish read(Keys keys, List<String> series, List<String> shown, List<String> sortBy) {
    return new Finish(
        keys.value("fill", Values.oneOf(Filling.class)),
        series,
        shown,
        sortBy,
        keys.value("limit", Values.number(0, Query.NO_LIMIT), Query.NO_LIMIT));
  }

  Rows apply(Rows found, TableForm form, Resources resources) {
    Rows rows = MappedRows.project(found, found.schema().project(shown));
    if (filling == Filling.ZERO) {
      rows = new MappedRows(rows, rows.schema(), rows.timeUnit(), this::withZeros);
    } else if (filling == Filling.FORWARD) {
      rows = new CarriedRows(rows, series, resources.threads());
    }
    if (!sortBy.isEmpty()) {
      rows = new ResortedRows(rows, sortBy, limit, resources);
    }
    Map<String, String> names = new HashMap<>();
    shown.forEach(name -> names.put(name, requireNonNullElse(form.storedName(name), name)));
    Schema stored = rows.schema().renamed(names);
    return new MappedRows(rows, stored, rows.timeUnit(), batch -> batch.as(stored));
  }

  private Batch withZeros(Batch batch) {
    for (Field field : batch.schema().fields()) {
      if (!field.type().isNumber() || series.contains(field.name())) {
        continue;
      }
      Column column = batch.column(field.name());
      for (int row = 0; row < batch.rows(); row++) {
        if (column.isNull(row)) {
          switch (column) {
            case DoubleColumn doubles -> doubles.values()[row] = 0;
            case DecimalColumn decimals -> decimals.add(row, 0, 0);
            default -> ((LongColumn) column).values()[row] = 0;
          }
        }
      }
    }
    return batch;
  }
}
