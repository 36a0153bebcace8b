package wick.flux.store;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.bars.Fill;
import wick.bars.Statistic;
import wick.bars.WindowRule;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Decimals;
import wick.data.DoubleColumn;
import wick.data.Edge;
import wick.data.Field;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Type;
import wick.data.Zone;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;
import wick.query.Answer;
import wick.query.BarRequest;
import wick.query.Query;
import wick.query.Selection;
import wick.query.TableQueries;
import wick.sort.Order;
import wick.store.Snapshot;
import wick.store.Span;
import wick.store.StoredFile;
import wick.store.Tally;

/// One [Fold] of a scan's field, as a query for bars. Where it can, it asks for the usual columns
/// of bars: summaries have those, and one result then serves open, high, low and close.
final class Folding {
  /// Bars in which a fold is not finished: the count of values, and the fold's own statistic.
  static final Field COUNT = new Field("flux count", Type.INTEGER);

  static final String VALUE = "flux value";

  private static final List<String> CANDLE_COLUMNS =
      List.of(
          Names.OPEN, Names.HIGH, Names.LOW, Names.CLOSE, Names.VOLUME, Names.VWAP, Names.COUNT);

  private final Scan scan;
  private final Fold fold;
  private final BarRequest request;

  /// @param windows null for one bar of the whole range
  Folding(Scan scan, Fold fold, @Nullable WindowRule windows) {
    this.scan = scan;
    this.fold = fold;
    String price = candlePrice();
    String field = scan.field().name();
    List<Statistic> statistics =
        List.of(
            Statistic.of(VALUE, fold.statistic, field),
            Statistic.of(COUNT.name(), Statistic.Function.COUNT, field));
    this.request =
        (price == null ? BarRequest.of(null, Fill.NONE, statistics) : candles(price))
            .cutBy(windows);
  }

  private static BarRequest candles(String price) {
    return new BarRequest(null, 0, Edge.START, Fill.NONE, price, null);
  }

  /// The price of usual bars that have this fold, or null if there are none.
  private @Nullable String candlePrice() {
    Snapshot table = scan.measurement().table();
    String price = table.form().price();
    String size = table.form().size();
    Field field = scan.field();
    if (price == null
        || table.definition().bars() != null
        || (size == null && table.form().view().has(Names.SIZE))
        || !Collections.disjoint(scan.measurement().series(), CANDLE_COLUMNS)) {
      return null;
    } else if (fold.statistic == Statistic.Function.SUM) {
      boolean isVolume = fold == Fold.SUM && field.name().equals(size) && scan.bounds().isEmpty();
      return isVolume && everyTickHas(price) ? price : null;
    }
    return field.name().equals(price) || field.type() == Type.DOUBLE ? field.name() : null;
  }

  /// A bar's volume leaves out ticks with no price. Summaries show whether there are any.
  private boolean everyTickHas(String price) {
    Snapshot files = scan.measurement().filesIn(scan.reading().span()).table();
    long summarised =
        StoredFile.rows(
            files.files().stream().filter(file -> !file.summaries().isEmpty()).toList());
    if (summarised <= files.rows() / 2) {
      return false;
    }
    List<String> symbols = scan.selection().symbols();
    Map<String, Tally> tallies = symbols.isEmpty() ? Map.of() : files.symbols();
    long unseen =
        symbols.isEmpty()
            ? files.rows()
            : symbols.stream()
                .map(tallies::get)
                .filter(Objects::nonNull)
                .mapToLong(Tally::rows)
                .sum();
    Query query =
        new Query(
            Selection.ALL.with(symbols, Span.ALL),
            Zone.UTC,
            scan.measurement().series(),
            candles(price),
            false,
            List.of(Names.COUNT),
            Order.SYM,
            Query.NO_LIMIT);
    try (Answer answer = TableQueries.answerOrEmpty(files, query, scan.store().resources())) {
      for (Supplier<Batch> piece; (piece = answer.rows().nextPiece()) != null; ) {
        Batch bars = piece.get();
        unseen -= Arrays.stream(bars.longs(Names.COUNT), 0, bars.rows()).sum();
      }
    }
    return unseen == 0;
  }

  SeriesRows bars() {
    return scan.bars(request);
  }

  /// Those of some bars that have a value, with their `time`, [#VALUE] and [#COUNT]. The count is
  /// sure only for a count or a mean.
  Batch parts(Batch bars) {
    String value = request.candles() ? fold.candle : VALUE;
    List<Column> columns =
        List.of(
            bars.column(Names.TIME),
            bars.column(value),
            bars.column(request.candles() ? Names.COUNT : COUNT.name()));
    Schema schema =
        Schema.of(
            new Field(Names.TIME, Type.TIME),
            new Field(VALUE, bars.schema().field(value).type()),
            COUNT);
    Batch parts = new Batch(schema, columns, bars.rows());
    long[] counts = parts.longs(COUNT.name());
    boolean[] empty = new boolean[bars.rows()];
    for (int row = 0; row < empty.length; row++) {
      empty[row] = counts[row] <= 0 || columns.get(1).isNull(row);
    }
    return parts.without(empty);
  }

  /// A table for each series, with a row for each window that has a value, timed by its start.
  TableCursor tables() {
    SeriesRows bars = bars();
    return bars.tables(series -> {
      TableHead ticks = scan.head(series, scan.field());
      if (ticks == null) {
        return null;
      }
      TableHead head = ticks.with(Columns.VALUE, fold.resultType(scan.field())).withTies(false);
      return bars.table(head, some -> finish(fold, parts(some), head));
    });
  }

  /// Whole [#parts] as rows of a table that has only `_time` and `_value` outside its key.
  static Batch finish(Fold fold, Batch parts, TableHead head) {
    Column values =
        fold == Fold.MEAN
            ? means(parts)
            : Measurement.convert(parts, VALUE, head.require(Columns.VALUE));
    return new Batch(head.schema(), List.of(parts.column(Names.TIME), values), parts.rows());
  }

  private static Column means(Batch parts) {
    DecimalColumn counts = new DecimalColumn();
    counts.reserve(parts.rows());
    counts.setNulls(0, parts.rows());
    double[] means = new double[parts.rows()];
    for (int row = 0; row < means.length; row++) {
      counts.add(row, parts.longs(COUNT.name())[row], 0);
      means[row] = Decimals.quotient((DecimalColumn) parts.column(VALUE), counts, row);
    }
    return new DoubleColumn(means);
  }
}
