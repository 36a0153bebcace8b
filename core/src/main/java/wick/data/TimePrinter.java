package wick.data;

import java.time.LocalDate;
import java.time.ZoneOffset;

/// Prints times in ISO 8601, with the offset in force and a fraction of 0, 3, 6 or 9 digits.
///
/// An instance serves one thread: it remembers the text of the last minute.
public final class TimePrinter {
  /// The words that a time takes: `2024-05-`, `14T13:45`, `:07.120`, `456789`, `-04:56:0`, `2`.
  public static final int WORDS = 6;

  private static final long YEAR_AND_MONTH = Words.of("0000-00-", 0);
  private static final long DAY_AND_CLOCK = Words.of("00T00:00", 0);
  private static final long SECOND_AND_MILLIS = Words.of(":00.000", 0);

  private final Zone zone;

  /// Below, `yearAndMonth` and `dayAndClock` hold for the times in `[from, to)`.
  private long from;

  private long to;
  private long minuteStart;
  private long dayAndClock;
  private long yearAndMonth;
  private long day = Long.MIN_VALUE;
  private int dayOfMonth;
  private long periodStart;
  private long periodEnd;
  private long offsetNanos;
  private long offsetHead;
  private long offsetTail;

  public TimePrinter(Zone zone) {
    this.zone = zone;
  }

  /// The time as a string, for paths where speed does not matter.
  public static String text(long time, Zone zone) {
    long[] words = new long[WORDS];
    new TimePrinter(zone).toWords(time, words, 0);
    Printout text = new Printout();
    text.appendWords(words, 0, WORDS);
    return text.toString();
  }

  /// Sets [#WORDS] words from `at`.
  public void toWords(long time, long[] words, int at) {
    if (time < from || time >= to) {
      enterMinute(time);
    }
    int millis = (int) ((time - minuteStart) / Times.MILLI);
    int nanos = (int) (time - minuteStart - millis * Times.MILLI);
    int second = millis / 1_000;
    int milli = millis - second * 1_000;
    long digits = (Digits.spread(second, 2) << 8) | (Digits.spread(milli, 3) << 32);
    words[at] = yearAndMonth;
    words[at + 1] = dayAndClock;
    words[at + 2] = Words.first(SECOND_AND_MILLIS | digits, (milli | nanos) == 0 ? 3 : 7);
    words[at + 3] = nanos == 0 ? 0 : belowMillis(nanos);
    words[at + 4] = offsetHead;
    words[at + 5] = offsetTail;
  }

  private static long belowMillis(int nanos) {
    long sixDigits = Words.skip(Digits.spread(nanos) | Digits.ZEROS, 2);
    return Words.first(sixDigits, nanos % 1_000 == 0 ? 3 : 6);
  }

  private void enterMinute(long time) {
    if (time < periodStart || time >= periodEnd) {
      enterPeriod(zone.periodOf(time));
    }
    long wall = time + offsetNanos;
    if (Math.floorDiv(wall, Times.DAY) != day) {
      enterDay(Math.floorDiv(wall, Times.DAY));
    }
    int minute = (int) ((wall - day * Times.DAY) / Times.MINUTE);
    minuteStart = day * Times.DAY + minute * Times.MINUTE - offsetNanos;
    from = Math.max(minuteStart, periodStart);
    to = Math.min(minuteStart + Times.MINUTE, periodEnd);
    dayAndClock =
        DAY_AND_CLOCK | Digits.spread(dayOfMonth * 1_000_000 + minute / 60 * 1_000 + minute % 60);
  }

  private void enterDay(long epochDay) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    day = epochDay;
    dayOfMonth = date.getDayOfMonth();
    yearAndMonth =
        YEAR_AND_MONTH | Digits.spread(date.getYear() * 10_000 + date.getMonthValue() * 10);
  }

  private void enterPeriod(int period) {
    periodStart = zone.periodStart(period);
    periodEnd = zone.periodEnd(period);
    offsetNanos = zone.offset(period);
    String offset = ZoneOffset.ofTotalSeconds((int) (offsetNanos / Times.SECOND)).getId();
    offsetHead = Words.of(offset, 0);
    offsetTail = Words.of(offset, 1);
  }
}
