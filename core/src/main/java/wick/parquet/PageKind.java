package wick.parquet;

/// What a page holds.
enum PageKind {
  /// The distinct values of a chunk, in the PLAIN encoding. It has no rows.
  DICTIONARY,
  /// Places in the chunk's dictionary.
  IDS,
  PLAIN,
  DELTAS
}
