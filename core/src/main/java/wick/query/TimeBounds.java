package wick.query;

import java.time.Clock;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import wick.data.DateOrder;
import wick.data.Interval;
import wick.data.Text;
import wick.data.TimeText;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;
import wick.store.Span;

/// Reads the times that bound a query: `2024-05-14`, `2024-05`, `2024-05-14T09:30`, `now`, `-7d`.
public record TimeBounds(Zone zone, Clock clock) {
  /// The first instant that `text` names.
  public long start(String text) {
    return read(text, false);
  }

  /// The instant that `text` names or, if it names a whole day, month or year, the end of that.
  public long end(String text) {
    return read(text, true);
  }

  /// What `--from`, `--to` and `--before` leave, of which any may be null.
  ///
  /// @param includesTo whether the very instant that `to` names is included
  public Span span(
      @Nullable String from, @Nullable String to, @Nullable String before, boolean includesTo) {
    // One reading of the clock, so that `now` is the same instant each time.
    return new TimeBounds(zone, Clock.fixed(clock.instant(), ZoneOffset.UTC))
        .spanAtOnce(from, to, before, includesTo);
  }

  private Span spanAtOnce(
      @Nullable String from, @Nullable String to, @Nullable String before, boolean includesTo) {
    long start = bound("--from", from, false, Long.MIN_VALUE);
    long toStart = bound("--to", to, false, Long.MAX_VALUE);
    long toEnd = bound("--to", to, true, Long.MAX_VALUE);
    long end =
        Math.min(
            to != null && includesTo && toEnd == toStart ? toEnd + 1 : toEnd,
            bound("--before", before, false, Long.MAX_VALUE));
    // The day after a bare --to starts just where that ends.
    if (start > end || (start == end && start > toStart)) {
      throw new UsageException("--from is later than the end of the span", "swap them");
    }
    return new Span(start, end);
  }

  private long bound(String flag, @Nullable String text, boolean end, long otherwise) {
    try {
      return text == null ? otherwise : read(text, end);
    } catch (UsageException e) {
      throw new UsageException(flag + ": " + e.problem(), e.remedy());
    }
  }

  private long read(String text, boolean end) {
    if (text.equalsIgnoreCase("now")) {
      return Times.of(clock.instant());
    }
    if (text.startsWith("-") || text.startsWith("+")) {
      int steps = text.startsWith("-") ? -1 : 1;
      return Interval.parse(text.substring(1)).addTo(Times.of(clock.instant()), steps, zone);
    }
    boolean year = text.length() == 4;
    boolean month = text.length() == 7;
    String full = text + (year ? "-01-01" : month ? text.charAt(4) + "01" : "");
    TimeText.Parsed parsed = TimeText.parse(full, DateOrder.DMY);
    if (parsed == null || !parsed.equals(TimeText.parse(full, DateOrder.MDY))) {
      throw new UsageException(
          Text.quote(text) + " is not a time from 1678 to 2261 that can be read in just one way",
          "write it as 2024-05-14, 2024-05-14T09:30:00 or, counting back from now, -7d");
    }
    if (parsed.offset() != TimeText.NO_OFFSET) {
      return parsed.wall() - parsed.offset();
    }
    long wall = parsed.wall();
    if (end && !parsed.hasClock()) {
      wall = Interval.parse(year ? "1y" : month ? "1mo" : "1d").addTo(wall, 1, Zone.UTC);
    }
    return zone.firstAt(wall);
  }
}
