/// Times Wick against DuckDB and Polars on generated data, and checks that their answers agree.
///
/// Every run is a process of its own, so that none inherits a warm JIT or another's memory. Start
/// with [Workloads], where a new one is added, and [Runner].
@NullMarked
package wick.bench;

import org.jspecify.annotations.NullMarked;
