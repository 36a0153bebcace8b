package wick.read.text;

import java.time.format.DateTimeFormatter;
import wick.data.DateOrder;
import wick.data.TimeText;

/// How a column writes its times.
public sealed interface TimeSpelling {
  /// A new decoder, for one column of one file.
  TimeDecoder decoder();

  /// A date and a clock, in any spelling that [wick.data.TimeText] reads.
  ///
  /// @param datePrefix put before each cell, for files whose rows hold only the time of day
  record Written(DateOrder order, String datePrefix) implements TimeSpelling {
    @Override
    public TimeDecoder decoder() {
      return new WrittenTimes(text -> TimeText.parse(text, order), datePrefix);
    }
  }

  /// A date and a clock in the user's own pattern.
  record Patterned(DateTimeFormatter pattern) implements TimeSpelling {
    @Override
    public TimeDecoder decoder() {
      return new WrittenTimes(text -> WrittenTimes.parse(text, pattern), "");
    }
  }

  /// A count since 1970 UTC.
  ///
  /// @param unitNanos the unit, or 0 to tell each value's by its size
  record Epoch(long unitNanos) implements TimeSpelling {
    @Override
    public TimeDecoder decoder() {
      return new CountedTimes(unitNanos, 0, false);
    }
  }

  /// A count on the wall clock since `origin`: a midnight, or the start of Excel's calendar.
  record Elapsed(long unitNanos, long origin) implements TimeSpelling {
    @Override
    public TimeDecoder decoder() {
      return new CountedTimes(unitNanos, origin, true);
    }
  }
}
