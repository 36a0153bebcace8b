/// Writes a result as a terminal table, CSV, JSON, Arrow or Parquet.
///
/// Pieces of the result are formatted on several threads and written in order by the caller's, so
/// the bytes do not depend on the thread count. A file appears whole or not at all.
///
/// Depends on `wick.data` and `wick.parquet`. Start with [Output].
@NullMarked
package wick.write;

import org.jspecify.annotations.NullMarked;
