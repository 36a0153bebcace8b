package wick.live;

import wick.data.Batch;
import wick.data.Field;
import wick.data.Type;
import wick.store.TableName;

/// Some rows for one table.
///
/// @param rows the first column is the time, and is null in a row that is to get the present one.
///   The others have the names that the table's files do, and symbol columns are tags.
/// @param stampNanos a time that Wick stamps is a whole number of these, as well as of the table's
///   unit
public record Write(TableName table, Batch rows, Rule rule, long stampNanos) {
  /// An optional column, for a file that comes in several writes: 1 where the file has this row for
  /// the first time, 2 for the second, and so on.
  public static final Field COPY = new Field("wick copy", Type.INTEGER);

  /// A write is settled whole, with a value for each of the table's columns.
  public static final long MOST_VALUES = Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 64);

  public Write(TableName table, Batch rows, Rule rule) {
    this(table, rows, rule, 1);
  }
}
