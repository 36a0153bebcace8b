package wick.flux.value;

import java.time.Instant;
import wick.data.Times;

/// An instant, as nanoseconds since 1970 UTC.
public record FluxTime(long nanos) {
  /// RFC 3339 with all nine decimals, as `string()` gives it.
  @Override
  public String toString() {
    String seconds = Instant.ofEpochSecond(Math.floorDiv(nanos, Times.SECOND)).toString();
    long fraction = Math.floorMod(nanos, Times.SECOND);
    return seconds.replace('Z', '.') + Long.toString(Times.SECOND + fraction).substring(1) + "Z";
  }
}
