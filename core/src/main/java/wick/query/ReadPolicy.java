package wick.query;

/// What to do with rows that are not plainly good.
///
/// @param skipBadRows leave bad rows out and keep them aside, rather than stop
/// @param append keep every row, even one that another file also has
public record ReadPolicy(boolean skipBadRows, boolean append) {
  public static final ReadPolicy STRICT = new ReadPolicy(false, false);
}
