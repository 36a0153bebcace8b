package wick.server.influx.line;

import wick.data.Decimals;
import wick.data.Times;
import wick.read.text.Swar;

/// Recognises a timestamp from 1970 on. Its first eight digits are seldom new, so they are compared
/// with the last one's instead of being read.
final class QuickTimes {
  private long unitNanos = 1;
  private long latest;
  private long head;
  private long headCount;

  /// The digits that followed the head, or 0 if there is no head.
  private int tailDigits;

  private long time;

  void start(Precision precision) {
    unitNanos = precision.nanos;
    latest = Times.MAX / unitNanos;
  }

  /// The last one, in nanoseconds.
  long time() {
    return time;
  }

  /// Reads the timestamp at `from`, and returns its end or [QuickValues#UNUSUAL].
  int read(byte[] bytes, int from) {
    int end = from + Long.BYTES + tailDigits;
    long tail = Swar.manyDigits(bytes, from + Long.BYTES, tailDigits);
    if (Swar.word(bytes, from) != head || tail < 0 || bytes[end] >= '0') {
      return readWhole(bytes, from);
    }
    return accept(headCount + tail, end);
  }

  private int readWhole(byte[] bytes, int from) {
    int digits = QuickValues.countDigits(bytes, from);
    long count = Swar.manyDigits(bytes, from, digits);
    if (count >= 0 && digits > Long.BYTES) {
      head = Swar.word(bytes, from);
      tailDigits = digits - Long.BYTES;
      headCount = Swar.manyDigits(bytes, from, Long.BYTES) * Decimals.powerOfTen(tailDigits);
    }
    return accept(count, from + digits);
  }

  private int accept(long count, int end) {
    time = count * unitNanos;
    return count < 0 || count > latest ? QuickValues.UNUSUAL : end;
  }
}
