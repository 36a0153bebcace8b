package wick.read.text;

import java.time.format.DateTimeFormatter;
import wick.data.DateOrder;

/// How a column writes its times.
public sealed interface TimeSpelling {
  /// A date and a clock, in any spelling that [wick.data.TimeText] reads.
  ///
  /// @param datePrefix put before each cell, for files whose rows hold only the time of day
  record Written(DateOrder order, String datePrefix) implements TimeSpelling {}

  /// A date and a clock in the user's own pattern.
  record Patterned(DateTimeFormatter pattern) implements TimeSpelling {}

  /// A count since 1970 UTC.
  ///
  /// @param unitNanos the unit, or 0 to tell each value's by its size
  record Epoch(long unitNanos) implements TimeSpelling {}

  /// A count on the wall clock since `origin`: a midnight, or the start of Excel's calendar.
  record Elapsed(long unitNanos, long origin) implements TimeSpelling {}
}
