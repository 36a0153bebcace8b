package wick.query;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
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
import wick.read.layout.Reading;

/// Readies bars for rolling up: moves each one's time to its start, and checks that it fits whole.
final class RollUp implements TickScan.Preparation {
  private final List<Reading> readings;
  private final WindowRule rule;
  private final Query query;

  /// A length that divides every file's, for the files that are too short to show their own.
  private final @Nullable Interval commonLength;

  RollUp(List<Reading> readings, WindowRule rule, Query query) {
    this.readings = readings;
    this.rule = rule;
    this.query = query;
    List<Interval> lengths =
        readings.stream()
            .map(reading -> requireNonNull(reading.bars()).length())
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    BigInteger divisor =
        lengths.stream()
            .map(length -> BigInteger.valueOf(length.roughNanos()))
            .reduce(BigInteger.ZERO, BigInteger::gcd);
    this.commonLength =
        lengths.isEmpty()
            ? null
            : lengths.size() == 1 ? lengths.getFirst() : Interval.ofNanos(divisor.longValue());
  }

  @Override
  public void prepare(int file, Batch batch) {
    Reading reading = readings.get(file);
    Reading.BarForm form = requireNonNull(reading.bars());
    Interval length = form.sure() ? form.length() : commonLength;
    if (length == null) {
      if (batch.rows() == 0) {
        return;
      }
      throw new WickException(
          "it holds bars, but nothing shows how long they are",
          "give their length, as in --input-every 1m");
    }
    // Days are those of the zone that the file is written in or, failing that, the one asked for.
    Zone zone = reading.zone().isUtc() ? query.zone() : reading.zone();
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
            "its bar of %s from %s would straddle two of the %s bars asked for",
            length,
            Times.toInstant(start).atZone(query.zone().id()).toOffsetDateTime(),
            requireNonNull(query.bars()).every()),
        "ask for bars whose edges fall on those of the input or, if its bars are not "
            + length
            + " long, give --input-every");
  }
}
