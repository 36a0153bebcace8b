package wick.store;

/// How much of the journal a table's files have.
///
/// @param position its writes that end here or earlier
/// @param repeats how many rows of those it already had
public record Flushed(long position, long repeats) {}
