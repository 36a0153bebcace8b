package wick.bars;

import org.jspecify.annotations.Nullable;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.Zone;

/// The bars that a file or a table holds.
///
/// @param length null where it is not known
/// @param label the edge that their times stand for
/// @param zone where their days start
public record BarShape(@Nullable Interval length, Edge label, Zone zone) {
  public static final BarShape UNKNOWN = new BarShape(null, Edge.START, Zone.UTC);
}
