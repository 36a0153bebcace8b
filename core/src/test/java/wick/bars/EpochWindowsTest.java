package wick.bars;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.Zone;

class EpochWindowsTest {
  private static final Zone NEW_YORK = Zone.of(ZoneId.of("America/New_York"));

  private static String around(String time, EpochWindows windows) {
    Window window = new Window();
    windows.locate(Times.of(Instant.parse(time)), window);
    return Times.toInstant(window.start()) + " " + Times.toInstant(window.end());
  }

  @Test
  void weeksStartOnThursdayUnlessOffset() {
    long week = 7 * Times.DAY;
    assertThat(around("2024-03-05T10:00:00Z", new EpochWindows(0, week, 0, 0, Zone.UTC)))
        .isEqualTo("2024-02-29T00:00:00Z 2024-03-07T00:00:00Z");
    assertThat(
            around("2024-03-05T10:00:00Z", new EpochWindows(0, week, 0, -3 * Times.DAY, Zone.UTC)))
        .isEqualTo("2024-03-04T00:00:00Z 2024-03-11T00:00:00Z");
  }

  @Test
  void monthsFollowTheCalendarAndTheZone() {
    assertThat(around("2024-03-05T10:00:00Z", new EpochWindows(3, 0, 1, Times.HOUR, NEW_YORK)))
        .isEqualTo("2024-02-01T06:00:00Z 2024-05-01T05:00:00Z");
  }

  @Test
  void aChangeOfClocksStretchesItsWindow() {
    assertThat(around("2024-03-10T12:00:00Z", new EpochWindows(0, Times.DAY, 0, 0, NEW_YORK)))
        .isEqualTo("2024-03-10T05:00:00Z 2024-03-11T04:00:00Z");
    assertThat(around("2024-11-03T06:10:00Z", new EpochWindows(0, Times.MINUTE, 0, 0, NEW_YORK)))
        .isEqualTo("2024-11-03T05:59:00Z 2024-11-03T07:00:00Z");
  }

  @Test
  void theLongestWindowsStopAtTheEndsOfTime() {
    EpochWindows windows = new EpochWindows(0, Long.MAX_VALUE, 0, 0, NEW_YORK);
    assertThat(windows.start(-1)).isEqualTo(-Long.MAX_VALUE);
    assertThat(windows.start(2)).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void refusesMonthsMixedWithSmallerUnits() {
    assertThatThrownBy(() -> new EpochWindows(1, Times.DAY, 0, 0, Zone.UTC))
        .isInstanceOf(UsageException.class);
  }
}
