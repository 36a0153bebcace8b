package wick.flux.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Field;
import wick.data.Names;
import wick.flux.table.FluxColumn;
import wick.flux.table.TableHead;
import wick.flux.value.Comparison;
import wick.flux.value.FluxTime;
import wick.flux.value.FluxType;
import wick.query.BarRequest;
import wick.query.Condition;
import wick.query.Selection;
import wick.store.Span;

/// The part of a [Reading] that is in some fields of one measurement.
///
/// @param selection what the indexes and tags can narrow. It may still have series that fail.
record Scan(Reading reading, Measurement measurement, List<Field> fields, Selection selection) {
  /// Null if no series can pass.
  static @Nullable Scan of(Reading reading, Measurement measurement, List<Field> fields) {
    List<String> symbols = List.of();
    List<Condition> where = new ArrayList<>();
    for (String column : measurement.series()) {
      String tag = measurement.shown(column);
      List<String> choices = reading.keys().choices(tag);
      if (column.equals(Names.SYM) && reading.keys().reads(tag)) {
        symbols =
            (choices != null ? choices : measurement.symbolsIn(reading.span()))
                .stream().filter(symbol -> mayPass(reading, measurement, fields, symbol)).toList();
        if (symbols.isEmpty()) {
          return null;
        }
      } else if (choices != null) {
        where.add(new Condition(column, Condition.Operator.EQUAL, choices));
      }
    }
    Span span = reading.span();
    Selection selection = new Selection(symbols, span.from(), span.before(), where, null);
    return fields.isEmpty() ? null : new Scan(reading, measurement, fields, selection);
  }

  private static boolean mayPass(
      Reading reading, Measurement measurement, List<Field> fields, String symbol) {
    reading.allowance().checkpoint();
    Map<String, String> tags =
        symbol.isEmpty() ? Map.of() : Map.of(measurement.shown(Names.SYM), symbol);
    List<String> others = measurement.series().stream().skip(1).map(measurement::shown).toList();
    return fields.stream()
        .anyMatch(field -> reading.keys().mayPass(key(measurement, field, tags), others::contains));
  }

  static Map<String, String> key(Measurement measurement, Field field, Map<String, String> tags) {
    Map<String, String> key = new LinkedHashMap<>();
    key.put(Columns.FIELD, measurement.shown(field.name()));
    key.put(Columns.MEASUREMENT, measurement.name());
    key.putAll(tags);
    return key;
  }

  /// That of a scan of one field.
  Field field() {
    return fields.getFirst();
  }

  RunStore store() {
    return reading.store();
  }

  /// The head of one field of a series, or null if the reading leaves that out.
  @Nullable TableHead head(List<String> series, Field field) {
    Map<String, String> texts = key(measurement, field, measurement.tags(series));
    if (!reading.keys().passes(texts)) {
      return null;
    }
    List<FluxColumn> columns = new ArrayList<>();
    Map<String, Object> key = new HashMap<>(texts);
    Span range = reading.range();
    if (range != null) {
      columns.add(new FluxColumn(Columns.START, FluxType.TIME));
      columns.add(new FluxColumn(Columns.STOP, FluxType.TIME));
      key.put(Columns.START, new FluxTime(range.from()));
      key.put(Columns.STOP, new FluxTime(range.before()));
    }
    columns.add(new FluxColumn(Columns.TIME, FluxType.TIME));
    columns.add(new FluxColumn(Columns.VALUE, Measurement.typeOf(field)));
    texts.keySet().forEach(name -> columns.add(new FluxColumn(name, FluxType.STRING)));
    return new TableHead(columns, key, true);
  }

  /// The reading's bounds, as tests of the field.
  List<Condition> bounds() {
    return reading.bounds().stream()
        .map(bound ->
            new Condition(
                field().name(), operator(bound.comparison()), List.of(bound.value().toString())))
        .toList();
  }

  private static Condition.Operator operator(Comparison comparison) {
    return switch (comparison) {
      case EQUAL -> Condition.Operator.EQUAL;
      case NOT_EQUAL -> Condition.Operator.NOT_EQUAL;
      case LESS -> Condition.Operator.LESS;
      case LESS_OR_EQUAL -> Condition.Operator.AT_MOST;
      case GREATER -> Condition.Operator.GREATER;
      case GREATER_OR_EQUAL -> Condition.Operator.AT_LEAST;
    };
  }

  /// Each series' bars, of the values that are within the bounds.
  SeriesRows bars(BarRequest request) {
    List<Condition> where = Stream.concat(selection.where().stream(), bounds().stream()).toList();
    Selection bounded =
        new Selection(selection.symbols(), selection.from(), selection.before(), where, null);
    return store().bars(measurement, bounded, request);
  }
}
