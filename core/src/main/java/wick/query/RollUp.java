package wick.query;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import wick.bars.BarShape;
import wick.bars.Session;
import wick.bars.Window;
import wick.bars.WindowRule;
import wick.data.Batch;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.Names;
import wick.data.Text;
import wick.data.Times;
import wick.data.WickException;
import wick.data.Zone;

/// Readies bars for rolling up: moves each one's time to its start, and checks that it fits whole.
final class RollUp implements TickScan.Preparation {
  private final List<BarShape> shapes;
  private final WindowRule rule;
  private final Query query;

  /// `shapes` has one entry for each file.
  RollUp(List<BarShape> shapes, WindowRule rule, Query query) {
    this.shapes = shapes;
    this.rule = rule;
    this.query = query;
  }

  @Override
  public void prepare(int file, Batch batch) {
    BarShape form = shapes.get(file);
    Interval length = form.length();
    if (length == null) {
      if (batch.rows() == 0) {
        return;
      }
      throw new WickException(
          "it holds bars, but nothing shows how long they are",
          "give their length, as in --input-every 1m");
    }
    // Days are those of the zone that the file is written in or, failing that, the one asked for.
    Zone zone = form.zone().isUtc() ? query.zone() : form.zone();
    long[] times = batch.longs(Names.TIME);
    Window window = new Window();
    Window stretch = new Window();
    Session session = query.selection().session();
    for (int row = 0; row < batch.rows(); row++) {
      boolean byEnd = form.label() == Edge.END;
      long start = byEnd ? length.addTo(times[row], -1, zone) : times[row];
      long end = byEnd ? times[row] : endOf(start, length, zone);
      boolean open = session == null || session.locate(start, stretch);
      if (open && !window.holds(start)) {
        rule.locate(start, window);
      }
      long limit =
          Math.min(
              open ? window.end() : Long.MAX_VALUE,
              session == null ? Long.MAX_VALUE : stretch.end());
      if (end > limit && (byEnd || !isShortBar(start, limit, length, zone))) {
        throw straddling(length, start);
      }
      times[row] = start;
    }
  }

  /// Whether `[start, end)` is a bar as Wick cuts them: a day's last may be short, as may one that
  /// has a change of the clocks.
  private static boolean isShortBar(long start, long end, Interval length, Zone zone) {
    if (length.roughNanos() >= Times.DAY) {
      return false;
    }
    Window own = new Window();
    WindowRule.of(length, zone, 0).locate(start, own);
    return own.start() == start && own.end() == end;
  }

  /// A day whose start the clocks skipped begins late, but ends when it always does.
  private static long endOf(long start, Interval length, Zone zone) {
    if (length.unit() == Interval.Unit.NANOS) {
      return start + length.count();
    }
    long wall = Math.min(zone.wall(start), zone.wall(start - 1) + 1);
    return zone.firstAt(length.addTo(wall, 1, Zone.UTC));
  }

  private WickException straddling(Interval length, long start) {
    return new WickException(
        Text.format(
            "a bar of %s from %s would straddle two of the %s bars asked for",
            length,
            Times.toInstant(start).atZone(query.zone().id()).toOffsetDateTime(),
            Objects.toString(requireNonNull(query.bars()).every(), "the whole span")),
        "ask for bars whose edges fall on those of the input or, if its bars are not "
            + length
            + " long, correct that with --input-every, in wick table set for a table");
  }
}
