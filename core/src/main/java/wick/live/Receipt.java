package wick.live;

/// What became of some writes.
///
/// @param accepted rows that are on disk, repeats included
/// @param dropped rows of [Rule#POINTS] that did not fit their table
/// @param reason why the first of those did not, or empty
public record Receipt(long accepted, long dropped, String reason) {
  public static final Receipt NONE = new Receipt(0, 0, "");

  Receipt plus(Receipt later) {
    return new Receipt(
        accepted + later.accepted,
        dropped + later.dropped,
        reason.isEmpty() ? later.reason : reason);
  }
}
