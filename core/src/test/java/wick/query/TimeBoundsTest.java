package wick.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;

class TimeBoundsTest {
  private static final TimeBounds HAVANA =
      new TimeBounds(
          Zone.of(ZoneId.of("America/Havana")),
          Clock.fixed(Instant.parse("2024-03-12T16:00:00Z"), ZoneOffset.UTC));

  @ParameterizedTest
  @CsvSource({
    "2024-03-10, 2024-03-10T01:00-04:00, 2024-03-11T00:00-04:00",
    "2024-11-03, 2024-11-03T00:00-04:00, 2024-11-04T00:00-05:00",
    "20240514, 2024-05-14T00:00-04:00, 2024-05-15T00:00-04:00",
    "2024-02, 2024-02-01T00:00-05:00, 2024-03-01T00:00-05:00",
    "2024, 2024-01-01T00:00-05:00, 2025-01-01T00:00-05:00"
  })
  void aBareDateMonthOrYearCoversAllOfItInTheZone(
      String text, OffsetDateTime start, OffsetDateTime end) {
    assertThat(Times.toInstant(HAVANA.start(text))).isEqualTo(start.toInstant());
    assertThat(Times.toInstant(HAVANA.end(text))).isEqualTo(end.toInstant());
  }

  @ParameterizedTest
  @CsvSource({
    "2024-05-14T00:00, 2024-05-14T04:00:00Z",
    "2024-05-14T09:30+02:00, 2024-05-14T07:30:00Z",
    "now, 2024-03-12T16:00:00Z",
    "-90m, 2024-03-12T14:30:00Z",
    "-7d, 2024-03-05T17:00:00Z"
  })
  void anythingElseIsOneInstant(String text, Instant expected) {
    assertThat(Times.toInstant(HAVANA.start(text))).isEqualTo(expected);
    assertThat(Times.toInstant(HAVANA.end(text))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", "04/05/2024", "2024-13", "1600", "soon", "-1M"})
  void aTimeInDoubtIsAUsageError(String text) {
    assertThatThrownBy(() -> HAVANA.start(text)).isInstanceOf(UsageException.class);
  }
}
