package wick.live;

/// What becomes of a written row where the table already has rows of its symbol and time.
///
/// A table with a key goes by that instead. The journal keeps these by name.
public enum Rule {
  /// It is added.
  APPEND,
  /// The write counts as a file: a row that is m times in the table and n times in the write is
  /// kept max(m, n) times.
  FILE,
  /// Line protocol's. As [#FILE], but rows with equal tags and no field in common make one row.
  POINTS,
  /// The write's values take the place of all that are stored for the same time, tags and field.
  /// Its own ties are all kept, and fill the stored rows in order.
  REPLACE;

  boolean joinsFields() {
    return this == POINTS || this == REPLACE;
  }
}
