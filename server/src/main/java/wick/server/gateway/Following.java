package wick.server.gateway;

import wick.bars.Fill;
import wick.data.UsageException;
import wick.query.BarRequest;
import wick.query.Query;
import wick.store.TableName;

/// A query to be kept running.
///
/// @param query its `order` and `last` are for the history alone. It has history only where it has
///   a `from`, or asks for `last`.
/// @param closedOnly whether a bar that is still forming is left out
public record Following(TableName table, Query query, boolean closedOnly) {
  public Following {
    BarRequest bars = query.bars();
    if (bars == null && closedOnly) {
      throw new UsageException("only bars can be closed", "give their length with --every");
    }
    if (bars != null && bars.fill() != Fill.NONE) {
      throw new UsageException("bars that are followed cannot be filled", "leave out --fill");
    }
  }

  boolean hasHistory() {
    return query.last() || query.selection().from() != Long.MIN_VALUE;
  }
}
