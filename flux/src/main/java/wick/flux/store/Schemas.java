package wick.flux.store;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Names;
import wick.data.Times;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxType;
import wick.store.Span;

/// The packages `schema` and `v1`, which list what a bucket has.
///
/// Like InfluxDB's, they go by indexes, and so may list a little more than the span has: a symbol
/// with ticks on both sides of it, or a field that only other series have.
final class Schemas {
  private static final String SPAN = ", start?, stop?";
  private static final long USUAL_SPAN = 30 * Times.DAY;
  private static final TableHead HEAD = TableHead.EMPTY.with(Columns.VALUE, FluxType.STRING);

  private Schemas() {}

  static void register(Builtins builtins) {
    for (String in : List.of("schema.", "v1.")) {
      builtins.define(in + "measurements", "bucket" + SPAN, valuesOf(_ -> Columns.MEASUREMENT));
      builtins.define(in + "fieldsAsCols", "<-tables", args -> fieldsAsCols(builtins, args));
      for (boolean ofOne : List.of(false, true)) {
        String parameters = (ofOne ? "bucket, measurement" : "bucket, predicate?") + SPAN;
        builtins.define(in + (ofOne ? "measurementTagKeys" : "tagKeys"), parameters, Schemas::keys);
        builtins.define(
            in + (ofOne ? "measurementFieldKeys" : "fieldKeys"),
            parameters,
            valuesOf(_ -> Columns.FIELD));
        builtins.define(
            in + (ofOne ? "measurementTagValues" : "tagValues"),
            parameters + ", tag",
            valuesOf(args -> args.string("tag")));
      }
    }
  }

  private static @Nullable Object fieldsAsCols(Builtins builtins, Args args) {
    return builtins
        .function("pivot", args.run())
        .call(
            Map.of(
                "tables", args.input(),
                "rowKey", List.of(Columns.TIME),
                "columnKey", List.of(Columns.FIELD),
                "valueColumn", Columns.VALUE));
  }

  private static TableStream keys(Args args) {
    return listing(
        args,
        _ -> true,
        key -> Stream.concat(Stream.of(Columns.START, Columns.STOP), key.keySet().stream()));
  }

  private static Builtins.Body valuesOf(Function<Args, String> column) {
    return args -> {
      String tag = column.apply(args);
      return listing(args, tag::equals, key -> Stream.ofNullable(key.get(tag)));
    };
  }

  /// @param needed the tags that `listed` looks at
  private static TableStream listing(
      Args args, Predicate<String> needed, Function<Map<String, String>, Stream<String>> listed) {
    long now = args.run().now();
    Span span = new Span(args.time("start", now - USUAL_SPAN), args.time("stop", now));
    Reading all = StoreLibrary.reading(args).within(span);
    String only = args.has("measurement") ? args.string("measurement") : null;
    FluxFunction predicate = args.has("predicate") ? args.function("predicate") : null;
    return () -> {
      Set<String> found = new TreeSet<>();
      for (Measurement measurement :
          all.store().measurements(all.bucket(), name -> only == null || only.equals(name))) {
        for (Map<String, String> tags :
            series(all, measurement, predicate == null ? needed : _ -> true)) {
          all.allowance().checkpoint();
          measurement.fields().stream()
              .map(field -> Scan.key(measurement, field, tags))
              .filter(key -> predicate == null || passes(predicate, key))
              .flatMap(listed)
              .forEach(found::add);
        }
      }
      List<Map<String, String>> rows =
          found.stream()
              .sorted(
                  Comparator.comparing(
                      text -> !List.of(Columns.START, Columns.STOP).contains(text)))
              .map(text -> Map.of(Columns.VALUE, text))
              .toList();
      return TableCursor.of(rows.isEmpty() ? List.of() : List.of(FluxTable.ofRows(HEAD, rows)));
    };
  }

  /// Each series' tags. Ticks are read only if a tag besides the symbol is needed.
  private static List<? extends Map<String, String>> series(
      Reading all, Measurement measurement, Predicate<String> needed) {
    Scan scan = Scan.of(all, measurement, measurement.fields());
    if (scan == null) {
      return List.of();
    } else if (measurement.series().stream()
        .anyMatch(column -> !column.equals(Names.SYM) && needed.test(measurement.shown(column)))) {
      return TickTables.census(scan, List.of()).keySet().stream().map(measurement::tags).toList();
    }
    return measurement.symbolsIn(all.span()).stream()
        .map(symbol ->
            symbol.isEmpty()
                ? Map.<String, String>of()
                : Map.of(measurement.shown(Names.SYM), symbol))
        .toList();
  }

  private static boolean passes(FluxFunction predicate, Map<String, String> key) {
    return Objects.equals(predicate.call(Map.of("r", new FluxRecord(new HashMap<>(key)))), true);
  }
}
