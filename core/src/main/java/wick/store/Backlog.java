package wick.store;

/// A table's live writes that are not among its committed rows.
///
/// @param unflushed rows that are in the journal alone
/// @param held rows that wait for a rollover, flushed or not
/// @param repeats rows that the table already had when they were written
public record Backlog(long unflushed, long held, long repeats) {
  public static final Backlog NONE = new Backlog(0, 0, 0);
}
