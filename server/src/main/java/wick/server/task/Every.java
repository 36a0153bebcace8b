package wick.server.task;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import wick.data.Times;
import wick.data.UsageException;
import wick.flux.value.FluxDuration;

/// Multiples of a length, counted from the year 1 as InfluxDB's tasks do. So weeks start on Monday.
record Every(FluxDuration length) implements Schedule {
  private static final OffsetDateTime ORIGIN = OffsetDateTime.parse("0001-01-01T00:00:00Z");
  private static final int MOST_MONTHS = 1_200;

  Every {
    boolean isSeconds = length.months() == 0 && length.nanos() > 0;
    boolean isMonths = length.nanos() == 0 && length.months() > 0 && length.months() <= MOST_MONTHS;
    if (!(isSeconds || isMonths) || length.nanos() % Times.SECOND != 0) {
      throw new UsageException(
          "a task cannot run every " + length,
          "give whole seconds, from 1s on, or else whole months");
    }
  }

  @Override
  public Instant after(Instant time) {
    ChronoUnit unit = length.months() == 0 ? ChronoUnit.SECONDS : ChronoUnit.MONTHS;
    long step = length.months() == 0 ? length.nanos() / Times.SECOND : length.months();
    long passed = unit.between(ORIGIN, time.atOffset(ZoneOffset.UTC));
    return ORIGIN.plus((passed / step + 1) * step, unit).toInstant();
  }
}
