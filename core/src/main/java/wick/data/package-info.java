/// What every other package speaks: batches of primitive columns, times, decimals and errors.
///
/// Depends on no other package of Wick. Start with [Batch] and [Rows].
@NullMarked
package wick.data;

import org.jspecify.annotations.NullMarked;
