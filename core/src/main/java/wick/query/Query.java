package wick.query;

import java.util.List;
import org.jspecify.annotations.Nullable;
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
}
