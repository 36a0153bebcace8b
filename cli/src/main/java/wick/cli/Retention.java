package wick.cli;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import wick.data.Interval;

/// A retention period as people write it.
final class Retention {
  private static final String FOREVER = "forever";

  private Retention() {}

  /// Zero stands for ever.
  static Duration parse(String text) {
    return text.equals(FOREVER) || text.matches("0[smhdw]?")
        ? Duration.ZERO
        : Duration.ofNanos(Interval.parse(text).roughNanos());
  }

  static String text(@Nullable Duration retention) {
    return retention == null ? FOREVER : Interval.ofNanos(retention.toNanos()).toString();
  }
}
