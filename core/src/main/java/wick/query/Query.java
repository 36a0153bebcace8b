package wick.query;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.bars.Session;
import wick.bars.WindowRule;
import wick.data.Interval;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;
import wick.sort.Order;

/// A request for ticks or bars.
///
/// @param zone where days start, and how times are printed
/// @param by the columns that stand for the symbol; empty for `sym`, or for what a table has
/// @param bars null for ticks
/// @param last for ticks, whether only the last of each symbol is wanted
/// @param columns the result's columns, or empty for all
public record Query(
    Selection selection,
    Zone zone,
    List<String> by,
    @Nullable BarRequest bars,
    boolean last,
    List<String> columns,
    Order order,
    long limit) {

  public static final long NO_LIMIT = Long.MAX_VALUE;

  public Query {
    if (bars != null && bars.offsetNanos() != 0 && selection.session() != null) {
      throw new UsageException(
          "--offset and --session both say where bars start", "leave out --offset");
    }
    if (bars != null && last) {
      throw new UsageException("--last is for ticks", "leave it out, or ask for ticks");
    }
  }

  public Query in(Order other) {
    return new Query(selection, zone, by, bars, last, columns, other, limit);
  }

  /// How a query for bars cuts time.
  public WindowRule windows() {
    BarRequest request = requireNonNull(bars);
    Interval every = request.every();
    Session session = selection.session();
    if (request.windows() != null) {
      return request.windows();
    } else if (every == null) {
      return WindowRule.whole(Math.clamp(selection.from(), Times.MIN, Times.MAX));
    }
    return session == null
        ? WindowRule.of(every, zone, request.offsetNanos())
        : session.windows(every);
  }
}
