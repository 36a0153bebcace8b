package wick.store;

/// A number of rows, with the times of the first and the last.
public record Tally(long rows, long first, long last) {
  Tally plus(Tally other) {
    return new Tally(rows + other.rows, Math.min(first, other.first), Math.max(last, other.last));
  }
}
