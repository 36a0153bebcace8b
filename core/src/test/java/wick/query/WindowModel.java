package wick.query;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import wick.data.Interval;
import wick.testing.ClockChanges;

/// Where bars start and end, worked out slowly with `java.time` alone.
///
/// @param offset when each day starts; with a session, its open
/// @param hours how long the session lasts on the wall clock, or null for none
record WindowModel(Interval every, ZoneId zone, Duration offset, Duration hours) {
  private static final Duration NEAR = Duration.ofDays(3);

  record Span(Instant start, Instant end) {}

  Span window(Instant time) {
    NavigableSet<Instant> edges =
        every.unit() == Interval.Unit.NANOS ? clockEdges(time) : calendarEdges(time);
    Instant start = edges.floor(time);
    Instant end = edges.higher(time);
    if (hours == null) {
      return new Span(start, end);
    }
    Instant close =
        sessions(end).stream().filter(open -> open.start().isBefore(end)).toList().getLast().end();
    return new Span(start, close.isBefore(end) ? close : end);
  }

  /// The first instant from `time` on at which the market is open.
  Instant nextOpen(Instant time) {
    if (hours == null) {
      return time;
    }
    Instant open =
        sessions(time).stream().filter(it -> it.end().isAfter(time)).toList().getFirst().start();
    return open.isAfter(time) ? open : time;
  }

  private List<Span> sessions(Instant near) {
    LocalDate day = LocalDate.ofInstant(near, zone);
    return day.minusDays(4)
        .datesUntil(day.plusDays(4))
        .map(date -> date.atStartOfDay().plus(offset))
        .map(open -> new Span(first(open), first(open.plus(hours))))
        .filter(session -> session.start().isBefore(session.end()))
        .toList();
  }

  /// The grid times on both sides of `time` and of each change near it, under either offset.
  private NavigableSet<Instant> clockEdges(Instant time) {
    List<LocalDateTime> walls = new ArrayList<>(List.of(LocalDateTime.ofInstant(time, zone)));
    for (ZoneOffsetTransition change :
        ClockChanges.between(zone, time.minus(NEAR), time.plus(NEAR))) {
      for (LocalDateTime wall : List.of(change.getDateTimeBefore(), change.getDateTimeAfter())) {
        walls.addAll(List.of(wall, wall.minusNanos(1)));
      }
    }
    NavigableSet<Instant> edges = new TreeSet<>();
    for (LocalDateTime wall : walls) {
      LocalDateTime day = wall.minus(offset).truncatedTo(ChronoUnit.DAYS).plus(offset);
      long bars = ChronoUnit.NANOS.between(day, wall) / every.count();
      LocalDateTime floor = day.plusNanos(bars * every.count());
      LocalDateTime next =
          Collections.min(List.of(floor.plusNanos(every.count()), day.plusDays(1)));
      edges.addAll(ClockChanges.instants(zone, floor));
      edges.addAll(ClockChanges.instants(zone, next));
    }
    return edges;
  }

  private NavigableSet<Instant> calendarEdges(Instant time) {
    ChronoUnit unit = ChronoUnit.valueOf(every.unit().name());
    LocalDate origin = LocalDate.of(1970, 1, unit == ChronoUnit.WEEKS ? 5 : 1);
    long near = unit.between(origin, LocalDate.ofInstant(time, zone)) / every.count();
    NavigableSet<Instant> edges = new TreeSet<>();
    for (long bar = near - 4; bar <= near + 4; bar++) {
      edges.add(first(origin.plus(bar * every.count(), unit).atStartOfDay().plus(offset)));
    }
    return edges;
  }

  private Instant first(LocalDateTime wall) {
    return ClockChanges.instants(zone, wall).getFirst();
  }
}
