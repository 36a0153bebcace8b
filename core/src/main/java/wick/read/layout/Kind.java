package wick.read.layout;

import java.util.Locale;

/// What a file's rows are.
public enum Kind {
  TRADES,
  QUOTES,
  BARS,
  /// Rows with a time but no price that Wick knows by name.
  OTHER;

  @Override
  public String toString() {
    return this == OTHER ? "rows with no price" : name().toLowerCase(Locale.ROOT);
  }
}
