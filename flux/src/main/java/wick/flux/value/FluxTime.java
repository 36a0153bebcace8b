package wick.flux.value;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.concurrent.TimeUnit;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;

/// An instant, as nanoseconds since 1970 UTC.
public record FluxTime(long nanos) {
  /// Reads RFC 3339, or a date. A time with no offset is in UTC.
  public static FluxTime parse(String text) {
    try {
      String full = text.contains("T") ? text : text + "T00:00:00";
      TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parse(full);
      ZoneOffset offset =
          requireNonNullElse(parsed.query(TemporalQueries.offset()), ZoneOffset.UTC);
      return of(LocalDateTime.from(parsed).toInstant(offset));
    } catch (DateTimeException _) {
      throw new UsageException(
          Text.quote(text) + " is not a time", "write it as in 2024-03-04T14:30:00Z");
    }
  }

  /// Holds an instant to the years that a long can count.
  public static FluxTime of(Instant instant) {
    long nanos = TimeUnit.NANOSECONDS.convert(Duration.between(Instant.EPOCH, instant));
    return new FluxTime(Math.max(nanos, -Long.MAX_VALUE));
  }

  /// RFC 3339 with all nine decimals, as `string()` gives it.
  @Override
  public String toString() {
    String seconds = Instant.ofEpochSecond(Math.floorDiv(nanos, Times.SECOND)).toString();
    long fraction = Math.floorMod(nanos, Times.SECOND);
    return seconds.replace('Z', '.') + Long.toString(Times.SECOND + fraction).substring(1) + "Z";
  }
}
