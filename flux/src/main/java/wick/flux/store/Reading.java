package wick.flux.store;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Field;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.RowCondition;
import wick.flux.table.TableCursor;
import wick.store.Span;

/// Which of a bucket's values a stream has.
///
/// @param range null until a script gives one
/// @param bounds comparisons of `_value` with numbers
record Reading(
    RunStore store,
    Allowance allowance,
    String bucket,
    @Nullable Span range,
    KeyTest keys,
    List<RowCondition.Compare> bounds) {
  Span span() {
    return requireNonNullElse(range, Span.ALL);
  }

  Reading within(Span other) {
    return new Reading(store, allowance, bucket, other, keys, bounds);
  }

  /// Only the values that pass a condition, or null if the store cannot test it.
  @Nullable Reading where(RowCondition condition) {
    if (KeyTest.takes(condition)) {
      return new Reading(store, allowance, bucket, range, keys.and(condition), bounds);
    } else if (condition instanceof RowCondition.And(RowCondition left, RowCondition right)) {
      Reading narrower = where(left);
      return narrower == null ? null : narrower.where(right);
    } else if (condition instanceof RowCondition.Compare compare
        && compare.column().equals(Columns.VALUE)
        && compare.value() instanceof Number number
        && Double.isFinite(number.doubleValue())) {
      List<RowCondition.Compare> more = Stream.concat(bounds.stream(), Stream.of(compare)).toList();
      return new Reading(store, allowance, bucket, range, keys, more);
    }
    return condition.equals(new RowCondition.Exists(Columns.VALUE)) ? this : null;
  }

  /// One for each measurement that may have such values.
  List<Scan> scans() {
    return store.measurements(bucket, this::mayHave).stream()
        .flatMap(measurement -> Stream.ofNullable(Scan.of(this, measurement, fields(measurement))))
        .toList();
  }

  /// The same with one for each field.
  List<Scan> fieldScans() {
    List<Scan> scans = new ArrayList<>();
    for (Measurement measurement : store.measurements(bucket, this::mayHave)) {
      for (Field field : fields(measurement)) {
        Stream.ofNullable(Scan.of(this, measurement, List.of(field))).forEach(scans::add);
      }
    }
    return scans;
  }

  private boolean mayHave(String measurement) {
    return keys.mayPass(
        Map.of(Columns.MEASUREMENT, measurement), column -> !column.equals(Columns.MEASUREMENT));
  }

  /// As in InfluxDB, a comparison with a number leaves out the fields of other types.
  private List<Field> fields(Measurement measurement) {
    List<String> tags = measurement.series().stream().map(measurement::shown).toList();
    return measurement.fields().stream()
        .filter(field -> bounds.isEmpty() || field.type().isNumber())
        .filter(field -> keys.mayPass(Scan.key(measurement, field, Map.of()), tags::contains))
        .toList();
  }

  /// The tables that `open` gives for each scan in turn.
  static TableCursor inTurn(List<Scan> scans, Function<Scan, TableCursor> open) {
    Iterator<Scan> rest = scans.iterator();
    return new TableCursor() {
      private TableCursor tables = TableCursor.of(List.of());

      @Override
      public @Nullable FluxTable next() {
        FluxTable table;
        while ((table = tables.next()) == null && rest.hasNext()) {
          close();
          tables = open.apply(rest.next());
        }
        return table;
      }

      @Override
      public void close() {
        tables.close();
        tables = TableCursor.of(List.of());
      }
    };
  }
}
