package wick.server.pipeline;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import wick.data.Times;

/// When a pipeline's day ends: every day at `time` on the clocks of `zone`.
public record Schedule(LocalTime time, ZoneId zone) {
  /// The latest rollover that is not after `now`.
  public Instant last(Instant now) {
    return around(now).filter(at -> !at.isAfter(now)).max(Instant::compareTo).orElseThrow();
  }

  public Instant next(Instant now) {
    return around(now).filter(now::isBefore).findFirst().orElseThrow();
  }

  private Stream<Instant> around(Instant now) {
    LocalDate today = LocalDate.ofInstant(now, zone);
    return today
        .minusDays(2)
        .datesUntil(today.plusDays(3))
        .map(day -> ZonedDateTime.of(day, time, zone).toInstant());
  }

  /// The midnight UTC that ends the last date of which `rollover` closes any part. Seconds do not
  /// count, so that the customary 00:00:00.001 closes only the day before.
  static long closedBy(Instant rollover) {
    return Math.ceilDiv(Times.of(rollover.truncatedTo(ChronoUnit.MINUTES)), Times.DAY) * Times.DAY;
  }
}
