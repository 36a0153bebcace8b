/// Reads files of ticks into batches, on all cores.
///
/// A [Source] plans each file from its first rows, then scans on those guesses and checks them as
/// it goes. When one fails (a column of integers holds text, say), the plan is corrected and the
/// scan starts again, so the usual file is read once and every file is read right.
///
/// Uses `wick.data` and `wick.parquet`. Start with [Source].
@NullMarked
package wick.read;

import org.jspecify.annotations.NullMarked;
