package wick.parquet;

/// How many rows a page has. A reader must unpack a whole page, and its row group's dictionary, for
/// any row of it.
public enum Grain {
  /// Packs best, and scans fastest.
  COARSE(Cuts.PAGE_ROWS),
  /// For files that are mostly read a few hundred rows at a time.
  FINE(Cuts.PAGE_ROWS / 4);

  final int pageRows;

  Grain(int pageRows) {
    this.pageRows = pageRows;
  }

  int groupRows() {
    return Cuts.GROUP_ROWS / Cuts.PAGE_ROWS * pageRows;
  }
}
