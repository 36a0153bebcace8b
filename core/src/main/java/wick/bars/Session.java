package wick.bars;

import org.jspecify.annotations.Nullable;
import wick.data.DateOrder;
import wick.data.Interval;
import wick.data.Text;
import wick.data.TimeText;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;

/// Daily trading hours on the wall clock of a zone. They may run past midnight. Immutable.
public final class Session {
  private final Zone zone;
  private final long openNanos;
  private final long lengthNanos;
  private final WindowRule days;

  private Session(Zone zone, long openNanos, long closeNanos) {
    this.zone = zone;
    this.openNanos = openNanos;
    this.lengthNanos = Math.floorMod(closeNanos - openNanos - 1, Times.DAY) + 1;
    this.days = WindowRule.of(Interval.ofNanos(Times.DAY), zone, openNanos);
  }

  /// From one time of day to just before another, both in nanoseconds after midnight.
  public static Session of(Zone zone, long openNanos, long closeNanos) {
    return new Session(zone, openNanos, closeNanos);
  }

  /// Reads hours such as `09:30-16:00`.
  public static Session parse(String hours, Zone zone) {
    String[] ends = hours.split("-", -1);
    if (ends.length == 2) {
      TimeText.Parsed open = timeOfDay(ends[0]);
      TimeText.Parsed close = timeOfDay(ends[1].strip().equals("24:00") ? "00:00" : ends[1]);
      if (open != null && close != null) {
        return new Session(zone, open.wall(), close.wall());
      }
    }
    throw new UsageException(
        Text.quote(hours) + " is not a range of hours", "write them as in --session 09:30-16:00");
  }

  private static TimeText.@Nullable Parsed timeOfDay(String text) {
    TimeText.Parsed parsed = TimeText.parse("1970-01-01 " + text.strip(), DateOrder.YMD);
    return parsed != null && parsed.offset() == TimeText.NO_OFFSET ? parsed : null;
  }

  /// Sets `out` to the stretch around `time` that is all open or all shut. Returns whether open.
  public boolean locate(long time, Window out) {
    days.locate(time, out);
    long day = Math.floorDiv(zone.wall(out.start) - openNanos, Times.DAY);
    long close = Math.min(zone.firstAt(day * Times.DAY + openNanos + lengthNanos), out.end);
    if (time < close) {
      out.end = close;
      return true;
    }
    out.start = close;
    return false;
  }

  /// Bars that count from the open, and end no later than the close.
  public WindowRule windows(Interval every) {
    WindowRule aroundTheClock = WindowRule.of(every, zone, openNanos);
    return new WindowRule() {
      @Override
      public void locate(long time, Window out) {
        aroundTheClock.locate(time, out);
        long start = out.start;
        long end = out.end;
        // A change of clocks can skip a whole session, so shut stretches may follow one another.
        while (!Session.this.locate(end - 1, out) && out.start > start) {
          end = out.start;
        }
        out.start = start;
        out.end = end;
      }

      @Override
      public long nextStart(Window window) {
        Window after = new Window();
        long open = window.end;
        while (!Session.this.locate(open, after)) {
          open = after.end;
        }
        aroundTheClock.locate(open, after);
        return after.start;
      }

      @Override
      public long roughNanos() {
        long barsADay = Math.ceilDiv(lengthNanos, every.roughNanos());
        return Math.max(every.roughNanos(), Times.DAY / barsADay);
      }
    };
  }
}
