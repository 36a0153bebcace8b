package wick.read.layout;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import wick.data.DateOrder;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.TimeText;
import wick.data.Times;
import wick.data.Zone;
import wick.read.text.TimeDecoder;
import wick.read.text.TimeSpelling;

/// What a file's first times show: whether they need a zone, their direction and their step.
final class FirstTimes {
  /// From this many steps, their common divisor is hardly ever a multiple of the bar length.
  private static final int CONVINCING_STEPS = 12;

  private final Sample sample;
  private final Origin column;
  private final TimeDecoder decoder;
  private final List<TimeText.Parsed> times = new ArrayList<>();

  FirstTimes(Sample sample, Origin column) {
    this.sample = sample;
    this.column = column;
    TimeSpelling spelling = column instanceof Origin.Time time ? time.spelling() : null;
    this.decoder =
        requireNonNullElse(spelling, new TimeSpelling.Written(DateOrder.YMD, "")).decoder();
    for (List<String> row : sample.rows()) {
      TimeText.Parsed time = parse(row);
      if (time != null) {
        times.add(time);
      }
    }
  }

  private TimeText.@Nullable Parsed parse(List<String> row) {
    if (!(column instanceof Origin.Time time)) {
      return null;
    }
    String date = time.dateCell() < 0 ? "" : row.get(time.dateCell()) + " ";
    return decoder.parse(date + row.get(time.cell()));
  }

  boolean areWallTimes() {
    return times.stream().anyMatch(time -> time.offset() == TimeText.NO_OFFSET);
  }

  @Nullable LocalDate firstDay() {
    return times.isEmpty() ? null : Times.toWall(times.getFirst().wall()).toLocalDate();
  }

  boolean haveClocks() {
    return times.stream().anyMatch(TimeText.Parsed::hasClock);
  }

  /// Whether time falls and never rises, except as a repeated hour explains.
  boolean runBackwards(Zone zone) {
    boolean falls = false;
    for (int row = 1; row < times.size(); row++) {
      TimeText.Parsed before = times.get(row - 1);
      TimeText.Parsed time = times.get(row);
      if (instant(time, zone, false) > instant(before, zone, true)) {
        return false;
      }
      falls |= instant(time, zone, true) < instant(before, zone, false);
    }
    return falls || (!zone.isUtc() && !times.isEmpty() && fallsLater(zone));
  }

  /// Ties and a repeated hour show no direction, and the hour cannot be read without one.
  private boolean fallsLater(Zone zone) {
    long earliest = instant(times.getFirst(), zone, false);
    long latest = instant(times.getFirst(), zone, true);
    boolean[] falls = {false};
    sample.look(
        Long.MAX_VALUE,
        row -> {
          TimeText.Parsed time = parse(row);
          falls[0] = time != null && instant(time, zone, true) < earliest;
          return !falls[0] && (time == null || instant(time, zone, false) <= latest);
        });
    return falls[0];
  }

  private static long instant(TimeText.Parsed time, Zone zone, boolean latest) {
    if (time.offset() != TimeText.NO_OFFSET) {
      return time.wall() - time.offset();
    }
    return latest ? zone.lastAt(time.wall()) : zone.firstAt(time.wall());
  }

  /// Takes the bar length as the longest step that all the steps between rows are multiples of.
  Reading.BarForm barForm(Edge label) {
    NavigableSet<Long> walls = new TreeSet<>();
    sample.look(
        Sample.NEARBY_ROWS,
        row -> {
          TimeText.Parsed time = parse(row);
          if (time != null) {
            walls.add(time.wall());
          }
          return walls.size() < Sample.ROWS;
        });
    BigInteger divisor = BigInteger.ZERO;
    long shortest = Long.MAX_VALUE;
    for (long wall : walls.isEmpty() ? walls : walls.tailSet(walls.first(), false)) {
      long step = wall - requireNonNull(walls.lower(wall));
      divisor = divisor.gcd(BigInteger.valueOf(step));
      shortest = Math.min(shortest, step);
    }
    Interval length = divisor.signum() == 0 ? null : lengthOf(divisor.longValue(), shortest, walls);
    return new Reading.BarForm(
        haveClocks() || length != null ? length : Interval.ofNanos(Times.DAY),
        walls.size() > CONVINCING_STEPS,
        label);
  }

  private static Interval lengthOf(long divisor, long shortest, Set<Long> walls) {
    // In UTC, a local day's start moves by an hour twice a year.
    long days = (shortest + Times.HOUR) / Times.DAY;
    boolean monthly =
        days >= 28
            && walls.stream()
                .allMatch(wall ->
                    LocalDate.ofEpochDay(Math.floorDiv(wall + Times.DAY / 2, Times.DAY))
                            .getDayOfMonth()
                        == 1);
    if (monthly) {
      return new Interval(Math.round(days / 30.4), Interval.Unit.MONTHS);
    }
    return Interval.ofNanos(days >= 1 && divisor < Times.DAY ? days * Times.DAY : divisor);
  }
}
