package wick.flux.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import wick.bars.Fill;
import wick.bars.GroupKeys;
import wick.bars.Statistic;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.Type;
import wick.data.Zone;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.query.BarRequest;
import wick.query.Filters;
import wick.query.Query;
import wick.query.RowTest;
import wick.query.Selection;
import wick.sort.Order;
import wick.sort.SortKey;
import wick.sort.Sorter;

/// A scan's ticks as tables, from one pass over its pages however many series there are.
final class TickTables {
  /// The spaces keep these apart from the names that tables usually have.
  private static final Field SERIES = new Field("flux series", Type.SYMBOL);

  private static final Field ARRIVAL = new Field("flux arrival", Type.INTEGER);
  private static final String COUNT = "flux count ";

  private TickTables() {}

  /// A table for each series that has a value of the scan's one field.
  static TableCursor of(Scan scan) {
    SeriesRows rows = ticks(scan);
    Schema columns = scan.measurement().table().form().view();
    List<RowTest> bounds =
        Filters.beyondExtent(
            new Selection(List.of(), Long.MIN_VALUE, Long.MAX_VALUE, scan.bounds(), null),
            columns,
            Zone.UTC);
    return rows.tables(series -> {
      TableHead head = scan.head(series, scan.field());
      return head == null ? null : rows.table(head, new Shaper(head, scan.fields(), bounds));
    });
  }

  /// A table for each series, with a row for each tick and a column for each field that it has.
  static TableCursor pivoted(Scan scan) {
    Map<List<String>, List<Field>> present = census(scan, scan.fields());
    SeriesRows rows = ticks(scan);
    return rows.tables(series -> {
      TableHead head = null;
      List<Field> fields = new ArrayList<>();
      for (Field field : present.getOrDefault(series, List.of())) {
        TableHead narrow = scan.head(series, field);
        if (narrow != null) {
          head = head != null ? head : withoutField(narrow);
          head = head.with(scan.measurement().shown(field.name()), Measurement.typeOf(field));
          fields.add(field);
        }
      }
      return head == null ? null : rows.table(head, new Shaper(head, fields, List.of()));
    });
  }

  private static TableHead withoutField(TableHead head) {
    return head.keeping(name -> !name.equals(Columns.FIELD) && !name.equals(Columns.VALUE));
  }

  /// Each series of the scan's selection, with those of some fields that it has values of.
  static Map<List<String>, List<Field>> census(Scan scan, List<Field> fields) {
    List<Statistic> counts =
        new ArrayList<>(List.of(Statistic.of(COUNT, Statistic.Function.COUNT)));
    for (Field field : fields) {
      counts.add(Statistic.of(COUNT + field.name(), Statistic.Function.COUNT, field.name()));
    }
    Map<List<String>, List<Field>> present = new LinkedHashMap<>();
    BarRequest request = BarRequest.of(null, Fill.NONE, counts);
    try (SeriesRows rows = scan.store().bars(scan.measurement(), scan.selection(), request)) {
      for (List<String> series; (series = rows.nextSeries()) != null; ) {
        Batch bar = requireNonNull(rows.next());
        present.put(
            series,
            fields.stream().filter(field -> bar.longs(COUNT + field.name())[0] > 0).toList());
      }
    }
    return present;
  }

  private static SeriesRows ticks(Scan scan) {
    Measurement measurement = scan.measurement();
    List<String> columns = new ArrayList<>(List.of(Names.TIME));
    columns.addAll(measurement.series());
    scan.fields().forEach(field -> columns.add(field.name()));
    boolean needsSort = measurement.hasMoreTags() && hasSymbolOfSeveralSeries(scan);
    Query query =
        new Query(
            scan.selection(), Zone.UTC, List.of(), null, false, columns, Order.SYM, Query.NO_LIMIT);
    SeriesRows bySymbol = scan.store().ticks(measurement, query);
    return needsSort ? sorted(bySymbol, measurement.series(), scan.store().resources()) : bySymbol;
  }

  private static boolean hasSymbolOfSeveralSeries(Scan scan) {
    Set<List<String>> all = census(scan, List.of()).keySet();
    return !scan.measurement().series().contains(Names.SYM)
        || all.stream().map(List::getFirst).distinct().count() < all.size();
  }

  /// A table keeps a symbol's series interleaved.
  private static SeriesRows sorted(SeriesRows bySymbol, List<String> by, Resources resources) {
    Sorter sorter = null;
    try (bySymbol) {
      Batch batch = bySymbol.nextOfAnySeries();
      if (batch == null) {
        return SeriesRows.of(by, List.of());
      }
      Dictionary symbols = batch.symbols(by.getFirst()).dictionary();
      Function<Batch, SymbolColumn> joiner = new GroupKeys(by, symbols).joiner();
      sorter =
          new Sorter(
              Batch.empty(batch.schema().with(SERIES).with(ARRIVAL), symbols),
              new SortKey(Order.SYM, SERIES.name(), Names.TIME, ARRIVAL.name()),
              Query.NO_LIMIT,
              resources);
      Sorter.Lane lane = sorter.lane();
      for (long seen = 0; batch != null; batch = bySymbol.nextOfAnySeries()) {
        LongColumn arrivals = new LongColumn(LongStream.range(seen, seen + batch.rows()).toArray());
        lane.add(batch.with(SERIES, joiner.apply(batch)).with(ARRIVAL, arrivals));
        seen += batch.rows();
      }
      lane.finish();
      Rows rows = sorter.sorted();
      return SeriesRows.of(by, rows, resources, rows::close);
    } catch (RuntimeException | Error e) {
      if (sorter != null) {
        sorter.close();
      }
      throw e;
    }
  }

  /// Turns one series' ticks into a table's rows. Ties are numbered before any tick is left out, so
  /// that a tick has the same place in each of its fields.
  private static final class Shaper implements UnaryOperator<Batch> {
    private final TableHead head;
    private final List<Field> fields;
    private final List<RowTest> bounds;
    private long latest = LongColumn.NULL;
    private long place;

    Shaper(TableHead head, List<Field> fields, List<RowTest> bounds) {
      this.head = head;
      this.fields = fields;
      this.bounds = bounds;
    }

    @Override
    public Batch apply(Batch ticks) {
      Batch kept = withValues(RowTest.filter(ticks.with(TableHead.TIE, places(ticks)), bounds));
      List<Column> columns = new ArrayList<>(List.of(kept.column(Names.TIME)));
      for (Field field : fields) {
        columns.add(Measurement.convert(kept, field.name(), Measurement.typeOf(field)));
      }
      columns.add(kept.column(TableHead.TIE.name()));
      return new Batch(head.schema(), columns, kept.rows());
    }

    private LongColumn places(Batch ticks) {
      long[] times = ticks.longs(Names.TIME);
      long[] places = new long[ticks.rows()];
      for (int row = 0; row < places.length; row++) {
        place = times[row] == latest ? place + 1 : 0;
        latest = times[row];
        places[row] = place;
      }
      return new LongColumn(places);
    }

    private Batch withValues(Batch ticks) {
      List<Column> values = fields.stream().map(field -> ticks.column(field.name())).toList();
      if (values.stream().anyMatch(column -> column.nulls(ticks.rows()) == 0)) {
        return ticks;
      }
      boolean[] empty = new boolean[ticks.rows()];
      Arrays.fill(empty, true);
      for (Column column : values) {
        for (int row = 0; row < empty.length; row++) {
          empty[row] &= column.isNull(row);
        }
      }
      return ticks.without(empty);
    }
  }
}
