/// Keeps tables as immutable Parquet files, listed by a catalog.
///
/// ```
/// catalog.db                  tables, versions, files, and each file's index
/// data/FOLDER/N.parquet       ticks, at a path that never changes; summaries lie beside them
/// tables/BUCKET/TABLE/...     hard links to the current ticks, for other programs
/// locks                       one byte-range lock for each table and each change under way
/// ```
///
/// A change writes and syncs new files, and then makes them count in one transaction of the
/// catalog. Whatever a crash leaves undone after that, or leaves behind before it, the next user of
/// the store puts right. Readers take no lock. Any number of threads and processes may share a
/// store.
///
/// Start with [Store]. Read with [TableScan], and write with [Edit].
@NullMarked
package wick.store;

import org.jspecify.annotations.NullMarked;
