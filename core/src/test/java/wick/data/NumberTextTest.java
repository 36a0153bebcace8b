package wick.data;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wick.data.NumberText.Mark;

class NumberTextTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,234,567.5             | POINT     | 1234567.5
          1.234.567,5             | COMMA     | 1234567.5
          1 234,5                 | COMMA     | 1234.5
          1,234                   | POINT     | 1234
          1,234                   | COMMA     | 1.234
          1,234.5                 | UNSETTLED | 1234.5
          −1.5E-3                 | POINT     | -0.0015
          +.5                     | POINT     | 0.5
          -0.0                    | POINT     | 0
          9007199254740993        | POINT     | 9007199254740992
          9007199254740993.000001 | POINT     | 9007199254740994
          N/A                     | POINT     | NaN
          """)
  void numbersAreReadAsPeopleWriteThem(String text, Mark mark, Double expected) {
    assertThat(Double.valueOf(NumberText.parse(text, mark))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,234",
        "1,5",
        "0,123.5",
        "1,23.5",
        "1.2.3",
        ".",
        "1e",
        "e5",
        "1e999",
        "Infinity",
        "0x10",
        "1d",
        "١٢"
      })
  void whatIsInDoubtOrNoNumberIsBad(String text) {
    assertThat(NumberText.parse(text, Mark.UNSETTLED)).isEqualTo(NumberText.BAD);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -7, Long.MAX_VALUE, -Long.MAX_VALUE})
  void integersKeepAll64Bits(long value) {
    assertThat(NumberText.integer(Long.toString(value))).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "-", "-0", "+7", "0700", "7.0", "9223372036854775808", "99999999999999999999"})
  void textThatWouldNotComeBackAsWrittenIsNoInteger(String text) {
    assertThat(NumberText.integer(text)).isEqualTo(LongColumn.NULL);
  }
}
