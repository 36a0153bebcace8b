/// Reads and writes Parquet files as batches, with no Hadoop.
///
/// Hardwood reads any file. Its writer takes a call for each value and runs on one thread, which is
/// slower than DuckDB, so the pages are laid out here: a column at a time, and row groups in
/// parallel. Thrift is still Hardwood's, from its `internal` packages, and compression is zstd's.
///
/// [PageWriter] writes the same files, and also gives a [PageIndex]. With that, [PageReader] goes
/// straight to any page, reads no Thrift and loads none of Hardwood.
///
/// Depends on `wick.data` alone. Start with [ParquetReader], [ParquetWriter] or [PageWriter].
@NullMarked
package wick.parquet;

import org.jspecify.annotations.NullMarked;
