package wick.cli;

import java.time.Duration;
import java.util.List;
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
    if (retention == null) {
      return FOREVER;
    }
    // Months and years are kept at their mean lengths, which are no whole number of days.
    for (String unit : List.of("y", "mo")) {
      long nanos = parse("1" + unit).toNanos();
      if (retention.toNanos() % nanos == 0) {
        return retention.toNanos() / nanos + unit;
      }
    }
    return Interval.ofNanos(retention.toNanos()).toString();
  }
}
