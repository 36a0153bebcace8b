package wick.server.influx.line;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/// Any bytes give what the reference parser gives, whether or not their names are known.
///
/// The build runs the generated seeds alone. `bin/fuzz` lets Jazzer go on from them.
class LineFuzzTest {
  @MethodSource("requests")
  @FuzzTest
  void lines(byte[] bytes) {
    // The reference knows of no limits, and the lowest is on the name of a table.
    byte[] body = Arrays.copyOf(bytes, Math.min(bytes.length, 990));
    Precision precision = RandomLines.precision(body.length);
    Object expected = ReferenceParser.parse(body, precision);
    LineParser parser = new LineParser();
    for (int pass = 0; pass < 2; pass++) {
      assertThat(ReferenceParser.outcome(parser, body, precision)).isEqualTo(expected);
    }
  }

  static Stream<byte[]> requests() {
    RandomLines lines = new RandomLines(new Random(1));
    return Stream.generate(() -> lines.request(Precision.S)).limit(20);
  }
}
