package wick.query;

import wick.data.Rows;

/// A target whose result is ticks.
interface TicksTarget extends Target {
  long rows();

  /// The result, once every lane is finished. Closing it closes this target.
  Rows ticks();
}
