package wick.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTextTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-05-14                                  | YMD | 2024-05-14T00:00:00Z
          2024-05-14T13:45:07.120000000000Z           | YMD | 2024-05-14T13:45:07.120Z
          2024-05-14 13:45:07,5 +05:45                | YMD | 2024-05-14T08:00:07.500Z
          2024-05-14T13:45-04:00[America/New_York]    | YMD | 2024-05-14T17:45:00Z
          1883-05-14T12:00:00-04:56:02                | YMD | 1883-05-14T16:56:02Z
          202405141345                                | YMD | 2024-05-14T13:45:00Z
          20240514 93000                              | YMD | 2024-05-14T09:30:00Z
          2024.05.14D13:45:07.000000001               | YMD | 2024-05-14T13:45:07.000000001Z
          04.05.2024 13:45 GMT+0300                   | DMY | 2024-05-04T10:45:00Z
          4/5/24 12:05:07 AM                          | MDY | 2024-04-05T00:05:07Z
          4/5/69 12:05 pm                             | DMY | 1969-05-04T12:05:00Z
          24/02/29                                    | YMD | 2024-02-29T00:00:00Z
          Tue, 14 May 2024 13:45:07 UTC               | YMD | 2024-05-14T13:45:07Z
          September 3, 2024 1:00 PM                   | YMD | 2024-09-03T13:00:00Z
          14MAY2024:13:45:07                          | YMD | 2024-05-14T13:45:07Z
          1678-01-01                                  | YMD | 1678-01-01T00:00:00Z
          2261-12-31T23:59:59.999999999               | YMD | 2261-12-31T23:59:59.999999999Z
          """)
  void usualSpellingsAreRead(String text, DateOrder order, Instant expected) {
    TimeText.Parsed parsed = TimeText.parse(text, order);
    long offset = parsed.offset() == TimeText.NO_OFFSET ? 0 : parsed.offset();

    assertThat(Times.toInstant(parsed.wall() - offset)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "2023-02-29",
        "2024-13-01",
        "1677-12-31",
        "2262-01-01",
        "2024-05/14",
        "2024-05-14T",
        "2024-05-14 24:00",
        "2024-05-14 13:60",
        "2024-05-14 13:00 PM",
        "2024-05-14 13:45:07.",
        "2024-05-14 13:45:07.1234567891",
        "2024-05-14 13:45 EST",
        "2024-05-14 13:45+19:00",
        "2024-05-14 13:45Zx",
        "14/13/2024"
      })
  void whatIsNotSurelyATimeIsRefused(String text) {
    assertThat(TimeText.parse(text, DateOrder.DMY)).isNull();
  }
}
