package wick.store;

/// The times from `from` up to, but without, `before`.
public record Span(long from, long before) {
  public static final Span ALL = new Span(Long.MIN_VALUE, Long.MAX_VALUE);

  /// The times from `first` to `last`, with both.
  public static Span closed(long first, long last) {
    return new Span(first, last + 1);
  }

  public boolean holds(long time) {
    return time >= from && time < before;
  }

  /// Whether it has any of the times from `first` to `last`.
  public boolean touches(long first, long last) {
    return last >= from && first < before && from < before;
  }

  public boolean covers(long first, long last) {
    return first >= from && last < before;
  }

  Span within(Span other) {
    return new Span(Math.max(from, other.from), Math.min(before, other.before));
  }

  /// The least span that has both.
  public Span hull(Span other) {
    return new Span(Math.min(from, other.from), Math.max(before, other.before));
  }
}
