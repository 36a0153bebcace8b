package wick.server.gateway;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;
import wick.bars.Session;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;
import wick.options.Values;
import wick.store.Span;

/// The times that a call's dates and times of day select.
///
/// @param hours null where the span is unbroken
record Period(Span span, @Nullable Session hours) {
  static final Period ALL = new Period(Span.ALL, null);

  private enum Temporality {
    SLICE,
    CONTINUOUS
  }

  /// All four ends are inclusive.
  static Period read(Keys keys, Zone zone) {
    LocalDate today = keys.today();
    long open = keys.value("startTime", Period::timeOfDay, 0L);
    long close = keys.value("endTime", Period::timeOfDay, Times.DAY - 1) + 1;
    long from = zone.firstAt(keys.required("startDate", date -> midnight(date, today)) + open);
    long before = zone.firstAt(keys.required("endDate", date -> midnight(date, today)) + close);
    if (from >= before) {
      throw new UsageException("the start is later than the end", "swap them");
    }
    boolean sliced =
        keys.value("temporality", Values.oneOf(Temporality.class), Temporality.SLICE)
            == Temporality.SLICE;
    return new Period(
        new Span(from, before),
        sliced && close - open != Times.DAY ? Session.of(zone, open, close) : null);
  }

  /// Dates beyond the years that Wick keeps, such as q's infinities, stand for their ends.
  private static long midnight(String date, LocalDate today) {
    try {
      long day =
          (date.equals(".z.d") ? today : LocalDate.parse(date.replace('.', '-'))).toEpochDay();
      return Math.clamp(day, Times.MIN / Times.DAY, Times.MAX / Times.DAY) * Times.DAY;
    } catch (DateTimeException _) {
      throw new UsageException(
          Text.quote(date) + " is not a date",
          "write it as 2023.03.29 or 2023-03-29, or .z.d for today");
    }
  }

  private static long timeOfDay(String time) {
    try {
      return LocalTime.parse(time).toNanoOfDay();
    } catch (DateTimeException _) {
      throw new UsageException(
          Text.quote(time) + " is not a time of day",
          "write it as 09:30, 09:30:00 or 09:30:00.250");
    }
  }
}
