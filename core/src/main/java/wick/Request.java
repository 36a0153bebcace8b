package wick;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.bars.Fill;
import wick.bars.Session;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;
import wick.query.BarRequest;
import wick.query.Condition;
import wick.query.Query;
import wick.query.Selection;
import wick.query.TimeBounds;
import wick.sort.Order;
import wick.store.AsOf;
import wick.store.Span;

/// A query in the making. Each method stands for the flag of its name, and takes the same text. For
/// one thread.
public final class Request {
  private final Table table;
  private final @Nullable Interval every;
  private final List<Condition> where = new ArrayList<>();
  private List<String> symbols = List.of();
  private List<String> by = List.of();
  private List<String> columns = List.of();
  private @Nullable String from;
  private @Nullable String to;
  private @Nullable String before;
  private @Nullable String session;
  private @Nullable String price;
  private @Nullable String size;
  private Zone zone = Zone.UTC;
  private long offsetNanos;
  private Edge label = Edge.START;
  private Fill fill = Fill.NONE;
  private Order order = Order.SYM;
  private long limit = Query.NO_LIMIT;
  private boolean last;
  private AsOf asOf = AsOf.LATEST;

  Request(Table table, @Nullable Interval every) {
    this.table = table;
    this.every = every;
  }

  /// Only these symbols.
  public Request symbols(String... names) {
    symbols = List.of(names);
    return this;
  }

  /// From this time on: `2024-05-14`, `2024-05-14T09:30`, `-7d`, or an instant's own text.
  public Request from(String time) {
    from = time;
    return this;
  }

  /// Before this time. A bare date includes its whole day.
  public Request to(String time) {
    to = time;
    return this;
  }

  /// Before this time or date.
  public Request before(String time) {
    before = time;
    return this;
  }

  /// Only these trading hours: `09:30-16:00`.
  public Request session(String hours) {
    session = hours;
    return this;
  }

  /// Only rows that also pass this test: `currency=USD`, `size>=100`.
  public Request where(String test) {
    where.add(Condition.parse(test));
    return this;
  }

  /// The columns that stand in place of `sym`.
  public Request by(String... names) {
    by = List.of(names);
    return this;
  }

  /// Where days start and times are read. UTC by default.
  public Request zone(ZoneId id) {
    zone = Zone.of(id);
    return this;
  }

  /// For bars: `bid`, `ask`, `mid` or a column.
  public Request price(String column) {
    price = column;
    return this;
  }

  /// For bars: the column summed as volume.
  public Request size(String column) {
    size = column;
    return this;
  }

  /// For bars: start each day this long after midnight, as in `17h`.
  public Request offset(String length) {
    offsetNanos = Interval.parseOffset(length);
    return this;
  }

  /// For bars: which edge their time is.
  public Request label(Edge edge) {
    label = edge;
    return this;
  }

  /// For bars: what to give for those with no ticks.
  public Request fill(Fill how) {
    fill = how;
    return this;
  }

  /// For ticks: only each symbol's last, at or before [#to].
  public Request last() {
    last = true;
    return this;
  }

  /// Only these columns of the result.
  public Request columns(String... names) {
    columns = List.of(names);
    return this;
  }

  /// By symbol and then time, which is the default, or as one tape.
  public Request order(Order how) {
    order = how;
    return this;
  }

  /// Only the first rows.
  public Request limit(long rows) {
    limit = Math.max(rows, 0);
    return this;
  }

  /// The table as it was at this version.
  public Request asOf(long version) {
    asOf = new AsOf.Numbered(version);
    return this;
  }

  /// The table as it was at this time.
  public Request asOf(Instant time) {
    asOf = new AsOf.Time(Times.of(time));
    return this;
  }

  /// Runs the query. Close the result.
  public Result run() {
    BarRequest bars =
        every == null ? null : new BarRequest(every, offsetNanos, label, fill, price, size);
    return table.query(new Query(selected(), zone, by, bars, last, columns, order, limit), asOf);
  }

  /// The rows selected so far, as [Table#delete] takes them.
  public Selection selection() {
    if (last || limit != Query.NO_LIMIT || !asOf.equals(AsOf.LATEST)) {
      throw new UsageException(
          "last, limit and asOf are no part of a selection",
          "select rows by span, symbol and filter alone");
    }
    return selected();
  }

  private Selection selected() {
    Span span = new TimeBounds(zone, table.clock()).span(from, to, before, last);
    return new Selection(
        symbols,
        span.from(),
        span.before(),
        List.copyOf(where),
        session == null ? null : Session.parse(session, zone));
  }
}
