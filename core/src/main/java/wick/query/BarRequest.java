package wick.query;

import org.jspecify.annotations.Nullable;
import wick.bars.Fill;
import wick.data.Edge;
import wick.data.Interval;

/// The bars that a query asks for.
///
/// @param offsetNanos when each day starts on the wall clock, where there is no session
/// @param price `bid`, `ask`, `mid` or a column; null for `price`, or else `bid`
/// @param size a column; null for `size`
public record BarRequest(
    Interval every,
    long offsetNanos,
    Edge label,
    Fill fill,
    @Nullable String price,
    @Nullable String size) {}
