/// The bar engine: a [WindowRule] and a list of [Aggregate]s, over rows in any order.
///
/// Threads fold rows into partial bars, which are rows of an ordinary batch. Partial bars merge
/// exactly and in any order, so no result depends on threads, batches or what went to disk.
///
/// Uses `wick.data` and `wick.sort`. Start with [BarBuilder].
@NullMarked
package wick.bars;

import org.jspecify.annotations.NullMarked;
