package wick.store;

/// Which version of a table to read.
public sealed interface AsOf {
  AsOf LATEST = new Time(Long.MAX_VALUE);

  /// The version of this number.
  record Numbered(long version) implements AsOf {}

  /// The last version made at or before this time.
  record Time(long time) implements AsOf {}
}
