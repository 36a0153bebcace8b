/// Reads and writes Parquet files as batches, with no Hadoop.
///
/// Reading is Hardwood's. Its writer takes a call for each value and runs on one thread, which is
/// slower than DuckDB, so the pages are laid out here: a column at a time, and row groups in
/// parallel. Thrift is still Hardwood's, from its `internal` packages, and compression is zstd's.
///
/// Depends on `wick.data` alone. Start with [ParquetReader] or [ParquetWriter].
@NullMarked
package wick.parquet;

import org.jspecify.annotations.NullMarked;
