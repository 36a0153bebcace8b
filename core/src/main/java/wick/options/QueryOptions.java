package wick.options;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.bars.Fill;
import wick.bars.Session;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.Zone;
import wick.query.BarRequest;
import wick.query.Condition;
import wick.query.Query;
import wick.query.Selection;
import wick.query.TimeBounds;
import wick.sort.Order;
import wick.store.AsOf;
import wick.store.Span;

/// Reads a query, and the version of the table that it is put to.
public final class QueryOptions {
  /// The names that [#selection] and [#zone] read.
  public static final List<String> SELECTING =
      List.of("sym", "from", "to", "before", "session", "where", "tz");

  /// The names that [#query] reads besides those and `last`.
  public static final List<String> SHAPING = List.of("by", "columns", "order", "limit");

  /// The names that [#bars] reads.
  public static final List<String> BARS =
      List.of("every", "offset", "label", "fill", "price", "size");

  private QueryOptions() {}

  /// A query for these bars or, given null, for ticks.
  public static Query query(Parameters given, @Nullable BarRequest bars) {
    Zone zone = zone(given);
    return new Query(
        selection(given, zone),
        zone,
        given.list("by"),
        bars,
        given.isOn("last"),
        given.list("columns"),
        given.value("order", Values.oneOf(Order.class), Order.SYM),
        given.value("limit", Values.number(0, Query.NO_LIMIT), Query.NO_LIMIT));
  }

  /// Null unless `every` is given.
  public static @Nullable BarRequest bars(Parameters given) {
    Interval every = given.value("every", Interval::parse);
    if (every == null) {
      return null;
    }
    return new BarRequest(
        every,
        given.value("offset", Interval::parseOffset, 0L),
        given.value("label", Values.oneOf(Edge.class), Edge.START),
        given.value("fill", Values.oneOf(Fill.class), Fill.NONE),
        given.text("price"),
        given.text("size"));
  }

  public static Zone zone(Parameters given) {
    return given.value("tz", Values::zone, Zone.UTC);
  }

  public static Selection selection(Parameters given, Zone zone) {
    Span span =
        new TimeBounds(zone, Clock.systemUTC())
            .span(given.text("from"), given.text("to"), given.text("before"), given.isOn("last"));
    return new Selection(
        given.list("sym"),
        span.from(),
        span.before(),
        given.all("where").stream().map(Condition::parse).toList(),
        given.value("session", hours -> Session.parse(hours, zone)));
  }

  /// Reads `as-of`. Digits alone are a version. A bare date is the end of that day.
  public static AsOf asOf(Parameters given, Zone zone) {
    return given.value(
        "as-of",
        text -> {
          if (!text.isEmpty() && text.chars().allMatch(Character::isDigit)) {
            return new AsOf.Numbered(Long.parseLong(text));
          }
          TimeBounds times = new TimeBounds(zone, Clock.fixed(Instant.now(), ZoneOffset.UTC));
          return new AsOf.Time(Math.max(times.start(text), times.end(text) - 1));
        },
        AsOf.LATEST);
  }
}
