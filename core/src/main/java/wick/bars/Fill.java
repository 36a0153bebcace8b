package wick.bars;

/// What a window with no ticks gives, between a symbol's first bar and its last.
public enum Fill {
  /// No row.
  NONE,
  /// A flat bar at the previous close.
  PREVIOUS,
  /// A bar with no prices.
  NULL
}
