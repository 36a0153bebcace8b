package wick.sort;

import org.jspecify.annotations.Nullable;

/// The columns to sort by.
///
/// @param tie an integer column that orders rows of equal symbol and time, if their order matters.
///   Rows equal in that too keep their order, provided that they came in one batch.
public record SortKey(Order order, String symbol, String time, @Nullable String tie) {}
