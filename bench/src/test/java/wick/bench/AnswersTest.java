package wick.bench;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswersTest {
  private static final String HEADER = "time,sym,open,volume,vwap,count\n";
  private static final String FIRST = "2020-01-01T00:00:00.250Z,AAA,1.5,0.3,1.25,2\n";
  private static final String SECOND = "2020-01-01T00:00:00Z,BBB,2,,,1\n";
  private static final String BARS = HEADER + FIRST + SECOND;

  @TempDir Path dir;

  @Test
  void spellingAndFloatResidueInSumsDoNotMatter() throws IOException {
    compare(
        BARS,
        HEADER
            + "2020-01-01 00:00:00.25,AAA,1.50,0.30000000000000004,1.2500000000000002,2\n"
            + "2020-01-01T00:00:00.000000,BBB,2.0,,,1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .250Z  | .250000001Z
          AAA    | AAB
          ,1.5,  | ,1.5000000000000002,
          ,1.5,  | ,,
          ,0.3,  | ,0.300001,
          ,0.3,  | ,,
          ,1.25, | ,NaN,
          ,,,1   | ,0,,1
          ,,,1   | ,,,2
          open   | close
          """)
  void oneChangedCellIsFound(String right, String wrong) {
    assertDiffer(BARS.replace(right, wrong), BARS);
    assertDiffer(BARS, BARS.replace(right, wrong));
  }

  @Test
  void missingExtraAndMisplacedRowsAreFound() {
    assertDiffer(HEADER + FIRST, BARS);
    assertDiffer(BARS + SECOND, BARS);
    assertDiffer(HEADER + SECOND + FIRST, BARS);
  }

  @Test
  void twoEmptyResultsProveNothing() {
    assertDiffer(HEADER, HEADER);
  }

  @Test
  void parquetIsComparedByValueWithOrWithoutAZone() {
    Path zoned = parquet("zoned", "TIMESTAMPTZ '2020-01-01 01:00:00+01'");
    Answers.requireSame(zoned, parquet("same", "TIMESTAMP '2020-01-01 00:00:00'"));
    Path later = parquet("later", "TIMESTAMP '2020-01-01 01:00:00'");
    assertThatThrownBy(() -> Answers.requireSame(zoned, later))
        .hasMessageContaining("the answers differ");
  }

  private Path parquet(String name, String time) {
    Path file = dir.resolve(name + ".parquet");
    DuckDb.execute("COPY (SELECT " + time + " AS time, 'A' AS sym) TO " + DuckDb.literal(file));
    return file;
  }

  private void assertDiffer(String actual, String expected) {
    assertThatThrownBy(() -> compare(actual, expected)).hasMessageContaining("the answers differ");
  }

  private void compare(String actual, String expected) throws IOException {
    Answers.requireSame(
        Files.writeString(dir.resolve("actual.csv"), actual),
        Files.writeString(dir.resolve("expected.csv"), expected));
  }
}
