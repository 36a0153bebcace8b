/// Reads and writes Parquet files as batches, with no Hadoop.
///
/// Depends on `wick.data` alone. Start with [ParquetReader].
@NullMarked
package wick.parquet;

import org.jspecify.annotations.NullMarked;
