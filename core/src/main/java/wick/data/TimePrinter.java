package wick.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.LocalDate;
import java.time.ZoneOffset;

/// Prints times in ISO 8601, with the offset in force and a fraction of 0, 3, 6 or 9 digits.
///
/// An instance serves one thread: it remembers the last date and offset, which seldom change.
public final class TimePrinter {
  /// The characters of `00:00:00`, lowest first.
  private static final long CLOCK = 0x3030_3a30_303a_3030L;

  private final Zone zone;

  /// The fields below hold for the times in `[from, to)`.
  private long from;

  private long to;
  private long midnight;
  private long yearAndMonth;
  private long dayOfMonth;
  private int period = -1;
  private byte[] offset = {};

  public TimePrinter(Zone zone) {
    this.zone = zone;
  }

  /// The time as a string, for paths where speed does not matter.
  public static String text(long time, Zone zone) {
    Printout text = new Printout();
    new TimePrinter(zone).print(time, text);
    return text.toString();
  }

  public void print(long time, Printout out) {
    if (time < from || time >= to) {
      enterDay(time);
    }
    int second = (int) ((time - midnight) / Times.SECOND);
    int nanos = (int) (time - midnight - second * Times.SECOND);
    int minute = second / 60;
    int hour = minute / 60;
    out.appendWord(yearAndMonth, 8);
    out.appendWord(dayOfMonth, 3);
    out.appendWord(Digits.spread(hour * 1_000_000 + minute % 60 * 1_000 + second % 60) | CLOCK, 8);
    if (nanos != 0) {
      printFraction(nanos, out);
    }
    if (offset.length == 1) {
      out.append('Z');
    } else {
      out.append(offset);
    }
  }

  private static void printFraction(int nanos, Printout out) {
    out.append('.');
    if (nanos % 1_000_000 == 0) {
      Digits.printWord(nanos / 1_000_000, 3, out);
    } else {
      Digits.printWord(nanos / 1_000, 6, out);
      if (nanos % 1_000 != 0) {
        Digits.printWord(nanos % 1_000, 3, out);
      }
    }
  }

  private void enterDay(long time) {
    int entered = zone.periodOf(time);
    long offsetNanos = zone.offset(entered);
    if (entered != period) {
      period = entered;
      int seconds = (int) (offsetNanos / Times.SECOND);
      offset = ZoneOffset.ofTotalSeconds(seconds).getId().getBytes(US_ASCII);
    }
    long day = Math.floorDiv(time + offsetNanos, Times.DAY);
    midnight = day * Times.DAY - offsetNanos;
    from = Math.max(midnight, zone.periodStart(period));
    to = Math.min(midnight + Times.DAY, zone.periodEnd(period));

    LocalDate date = LocalDate.ofEpochDay(day);
    long digits = Digits.spread(date.getYear() * 10_000 + date.getMonthValue() * 10);
    yearAndMonth = digits | 0x2d30_302d_3030_3030L; // 0000-00-
    dayOfMonth = Digits.spread(date.getDayOfMonth() * 1_000_000) | 0x54_3030L; // 00T
  }
}
