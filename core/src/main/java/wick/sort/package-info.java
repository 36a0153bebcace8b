/// Sorts any number of rows by symbol and time, on all cores and in bounded memory.
///
/// Each thread cuts its rows into sorted runs, and those into pages that may go to disk. The result
/// is then cut into ranges of keys, and each range is put together from the pages that touch it,
/// apart from all others. When a thread has too many runs for that, it first merges some. Uses
/// `wick.data` alone. Start with [Sorter].
@NullMarked
package wick.sort;

import org.jspecify.annotations.NullMarked;
