package wick.server.influx.line;

import wick.data.Limits;

/// What one request may hold. `docs/server.md` lists these.
final class LineLimits {
  static final int LINE_BYTES = 4 << 20;

  /// InfluxDB's limit on a string field.
  static final int STRING_BYTES = 1 << 20;

  /// InfluxDB's limit on a measurement, its tags and one field's name together.
  static final int KEY_BYTES = 65_535;

  static final int MEASUREMENTS = 1_000;

  /// The tags and fields of one measurement.
  static final int COLUMNS = Limits.COLUMNS;

  /// Series, tag values and columns, not counting those that the parser already knows.
  static final int NAMES = 500_000;

  /// Bad lines that a refusal lists.
  static final int LISTED_LINES = 10;

  private LineLimits() {}

  /// Rows times columns. A cell that a line has takes three bytes or more, and so only lines that
  /// lack most of their measurement's columns can pass this.
  static long cells(int bodyBytes) {
    return 4_000_000L + bodyBytes / 3;
  }
}
