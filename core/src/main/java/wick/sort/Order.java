package wick.sort;

/// The order of a result's rows.
public enum Order {
  /// By symbol, then time.
  SYM,
  /// By time, then symbol: one tape.
  TIME
}
