/// Times Wick against DuckDB, Polars and QuestDB on generated data, and checks that their answers
/// agree.
///
/// A command runs as a fresh process each time, so that none inherits a warm JIT or another's
/// memory: see [FileTrials] and [StoreTrials]. Queries on an open store are timed warm, by
/// [WarmTrial], and servers that take a feed by [WriteTrials]. Start with [Workloads], where a new
/// one is added.
@NullMarked
package wick.bench;

import org.jspecify.annotations.NullMarked;
