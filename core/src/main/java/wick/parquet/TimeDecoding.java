package wick.parquet;

import dev.hardwood.Validity;
import dev.hardwood.reader.ColumnReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import wick.data.LongColumn;
import wick.data.Times;
import wick.data.WickException;

/// The [Decoder]s of timestamps and dates.
final class TimeDecoding {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private TimeDecoding() {}

  /// Times stored as a count of some unit since 1970.
  static LongColumn counts(ColumnReader reader, long unitNanos) {
    long[] times = NumberDecoding.longs(reader);
    long first = Times.MIN / unitNanos;
    long last = Times.MAX / unitNanos;
    for (int row = 0; row < times.length; row++) {
      times[row] = within(times[row], first, last) * unitNanos;
    }
    return NumberDecoding.withNulls(new LongColumn(times), reader);
  }

  /// Spark's timestamps: eight bytes of nanoseconds, then four of the Julian day.
  static LongColumn int96(ColumnReader reader) {
    ByteBuffer bytes = ByteBuffer.wrap(reader.getBinaryValues()).order(ByteOrder.LITTLE_ENDIAN);
    int[] starts = reader.getBinaryStarts();
    Validity validity = reader.getLeafValidity();
    long[] times = new long[reader.getRecordCount()];
    for (int row = 0; row < times.length; row++) {
      if (validity.isNotNull(row)) {
        long day = bytes.getInt(starts[row] + Long.BYTES) - JULIAN_DAY_OF_1970;
        long midnight = within(day, Times.MIN / Times.DAY, Times.MAX / Times.DAY) * Times.DAY;
        times[row] = within(midnight + bytes.getLong(starts[row]), Times.MIN, Times.MAX);
      }
    }
    return NumberDecoding.withNulls(new LongColumn(times), reader);
  }

  private static long within(long count, long first, long last) {
    if (count < first || count > last) {
      throw new WickException(
          "a time is outside the years 1678 to 2261", "export such times as null");
    }
    return count;
  }
}
