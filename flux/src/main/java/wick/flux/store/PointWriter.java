package wick.flux.store;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.flux.eval.FluxRun;
import wick.flux.table.TableHead;
import wick.flux.value.FluxType;
import wick.store.TableName;

/// Parts a stream's rows by measurement, series and field, for the run's [Gathering]s.
record PointWriter(FluxRun run, String bucket, String timeColumn, String measurementColumn) {
  /// Writes one column's values, apart from those that are null or infinite, or have no time.
  ///
  /// @param field the name of the field in each row
  void write(
      TableHead head, Batch batch, List<String> tags, Column field, FluxType type, Column values) {
    run.checkpoint();
    requireType(head, timeColumn, FluxType.TIME);
    List<String> names = Stream.concat(Stream.of(measurementColumn), tags.stream()).toList();
    names.forEach(name -> requireType(head, name, FluxType.STRING));
    List<Column> varying =
        Stream.concat(
                Stream.of(field),
                names.stream().filter(name -> !head.isKey(name)).map(batch::column))
            .toList();
    Column times = head.column(batch, timeColumn);
    Column ties =
        head.hasTies() ? batch.column(TableHead.TIE.name()) : LongColumn.filled(batch.rows(), 0);
    Batch points =
        new Batch(
            Schema.of(
                new Field(Columns.TIME, Type.TIME),
                new Field(Columns.VALUE, type.stored()),
                TableHead.TIE),
            List.of(times, values, ties),
            batch.rows());
    int[] kept = new int[batch.rows()];
    for (int from = 0, to; from < batch.rows(); from = to) {
      int count = 0;
      for (to = from; to < batch.rows() && areEqual(varying, from, to); to++) {
        kept[count] = to;
        count += !times.isNull(to) && isStorable(type, values, to) ? 1 : 0;
      }
      if (count > 0) {
        Field written = new Field(required(field.get(from), Columns.FIELD), type.stored());
        String measurement = required(head.get(batch, measurementColumn, from), measurementColumn);
        run.service(RunStore.class)
            .gathering(new TableName(bucket, measurement), run.allowance())
            .add(tagsOf(head, batch, tags, from), written, points.select(kept, count));
      }
    }
  }

  private static boolean areEqual(List<Column> columns, int row, int other) {
    for (Column column : columns) {
      if (!column.areEqual(row, other)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isStorable(FluxType type, Column values, int row) {
    if (values instanceof DoubleColumn doubles) {
      return Double.isFinite(doubles.values()[row]);
    } else if (type == FluxType.UINT
        && !values.isNull(row)
        && ((LongColumn) values).values()[row] < 0) {
      throw new UsageException(
          "a table cannot hold the uint " + type.get(values, row), "call toFloat() first");
    }
    return !values.isNull(row);
  }

  private static Map<String, String> tagsOf(
      TableHead head, Batch batch, List<String> tags, int row) {
    Map<String, String> key = new HashMap<>();
    for (String tag : tags) {
      if (head.get(batch, tag, row) instanceof String value && !value.isEmpty()) {
        key.put(tag, value);
      }
    }
    return key;
  }

  static void requireType(TableHead head, String column, FluxType wanted) {
    FluxType type = head.require(column);
    if (type != wanted) {
      throw new UsageException(
          Text.format("column %s is of type %s, and not %s", Text.quote(column), type, wanted),
          "convert it before writing");
    }
  }

  private static String required(@Nullable Object name, String column) {
    if (name instanceof String text && !text.isEmpty()) {
      return text;
    }
    throw new UsageException(
        "a row to be written has no " + column, "give it one, as with set(key:, value:)");
  }
}
