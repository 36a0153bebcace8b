package wick.flux.store;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Conversions;
import wick.data.DecimalColumn;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Type;
import wick.flux.value.FluxType;
import wick.store.Snapshot;
import wick.store.Span;
import wick.store.StoredFile;
import wick.store.TableForm;

/// A table as a measurement. Its symbol, its exchange and its other tags are tags, and the other
/// columns are fields. Columns go by their names in the table's view, unless they are `shown`.
final class Measurement {
  private final Snapshot table;
  private final List<String> series;
  private final List<Field> fields;

  Measurement(Snapshot table) {
    this.table = table;
    TableForm form = table.form();
    Schema columns = form.shown();
    boolean hasExchange = columns.fields().contains(new Field(Names.EXCHANGE, Type.SYMBOL));
    this.series =
        Stream.concat(form.series().stream(), Stream.of(Names.EXCHANGE).filter(_ -> hasExchange))
            .filter(columns::has)
            .distinct()
            .toList();
    this.fields =
        columns.fields().stream()
            .filter(field -> !field.name().equals(Names.TIME) && !series.contains(field.name()))
            .sorted(Comparator.comparing(field -> shown(field.name())))
            .toList();
  }

  Snapshot table() {
    return table;
  }

  String name() {
    return table.name().name();
  }

  /// The columns that tell one series from another, the symbol first.
  List<String> series() {
    return series;
  }

  /// Whether a symbol may have several series.
  boolean hasMoreTags() {
    return series.stream().anyMatch(column -> !column.equals(Names.SYM));
  }

  List<Field> fields() {
    return fields;
  }

  /// The name that scripts know a column by: the one that it was written with, if that is free.
  String shown(String column) {
    String stored = requireNonNull(table.form().storedName(column));
    return Columns.ALL.contains(stored) ? "other" + stored : stored;
  }

  /// The tags that a series has a value for, by their shown names.
  SortedMap<String, String> tags(List<String> values) {
    SortedMap<String, String> tags = new TreeMap<>();
    for (int index = 0; index < series.size(); index++) {
      if (!values.get(index).isEmpty()) {
        tags.put(shown(series.get(index)), values.get(index));
      }
    }
    return tags;
  }

  /// The same table with only the files that reach into a span.
  Measurement filesIn(Span span) {
    List<StoredFile> files =
        table.files().stream().filter(file -> span.touches(file.first(), file.last())).toList();
    return new Measurement(
        Snapshot.of(table.name(), table.version(), table.definition(), files, table.backlog()));
  }

  /// The symbols whose first and last ticks leave room for one in a span, by the indexes alone.
  List<String> symbolsIn(Span span) {
    return filesIn(span).table.symbols().entrySet().stream()
        .filter(symbol -> span.touches(symbol.getValue().first(), symbol.getValue().last()))
        .map(Map.Entry::getKey)
        .toList();
  }

  static FluxType typeOf(Field field) {
    return switch (field.type()) {
      case TIME -> FluxType.TIME;
      case INTEGER -> FluxType.INT;
      case BOOLEAN -> FluxType.BOOL;
      case DOUBLE, DECIMAL -> FluxType.FLOAT;
      case SYMBOL, TEXT -> FluxType.STRING;
    };
  }

  /// A column of a query's result, as a Flux table holds that type. A sum of integers wraps.
  static Column convert(Batch rows, String name, FluxType type) {
    Column column = rows.column(name);
    Type had = rows.schema().field(name).type();
    if (had == type.stored()) {
      return column;
    }
    Column converted = type.newColumn(rows.rows());
    if (had == Type.SYMBOL) {
      Conversions.convert(rows, rows.schema().indexOf(name), converted, 0);
      return converted;
    }
    for (int row = 0; row < rows.rows(); row++) {
      if (column.isNull(row)) {
        converted.setNulls(row, row + 1);
      } else if (converted instanceof DoubleColumn doubles) {
        doubles.values()[row] = ((DecimalColumn) column).nearest(row);
      } else {
        ((LongColumn) converted).values()[row] =
            ((Number) requireNonNull(column.get(row))).longValue();
      }
    }
    return converted;
  }
}
