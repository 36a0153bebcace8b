package wick.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntervalTest {
  @ParameterizedTest
  @CsvSource({
    "250ms, 250ms",
    "90s, 90s",
    "5min, 5m",
    "5T, 5m",
    "60m, 1h",
    "1H, 1h",
    "24h, 1d",
    "D, 1d",
    "2W, 2w",
    "1MS, 1mo",
    "1Q, 3mo",
    "1y, 12mo"
  })
  void wicksSpellingsAndPandasAreRead(String text, String expected) {
    assertThat(Interval.parse(text)).hasToString(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "5",
        "0m",
        "-1m",
        "1.5h",
        "1M",
        "1x",
        "101y",
        "9999999999999h",
        "99999999999999999999s"
      })
  void anyOtherLengthIsAUsageError(String text) {
    assertThatThrownBy(() -> Interval.parse(text)).isInstanceOf(UsageException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "17h, PT17H",
    "9h30m, PT9H30M",
    "-7h, PT-7H",
    "+17:00, PT17H",
    "00:30, PT30M",
    "0, PT0S",
    "6d, P6D"
  })
  void anOffsetIsASumOfLengthsOrATimeOfDay(String text, Duration expected) {
    assertThat(Interval.parseOffset(text)).isEqualTo(expected.toNanos());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", "17", "1.5h", "29d", "1mo"})
  void anyOtherOffsetIsAUsageError(String text) {
    assertThatThrownBy(() -> Interval.parseOffset(text)).isInstanceOf(UsageException.class);
  }
}
