package wick.data;

/// What a column holds.
public enum Type {
  /// Nanoseconds since 1970 UTC, in a [LongColumn].
  TIME,
  /// In a [LongColumn].
  INTEGER,
  /// 0 or 1, in a [LongColumn].
  BOOLEAN,
  /// In a [DoubleColumn].
  DOUBLE,
  /// An exact sum of any size, in a [DecimalColumn].
  DECIMAL,
  /// Text that rows are grouped or sorted by, in a [SymbolColumn].
  SYMBOL,
  /// Any other text, in a [TextColumn].
  TEXT;

  /// The narrowest type that holds the values of both.
  public Type widen(Type other) {
    if (this == other) {
      return this;
    }
    return isNumber() && other.isNumber() ? DOUBLE : TEXT;
  }

  public boolean isNumber() {
    return this == INTEGER || this == DOUBLE || this == DECIMAL;
  }
}
