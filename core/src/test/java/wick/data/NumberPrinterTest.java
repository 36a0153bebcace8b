package wick.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberPrinterTest {
  @ParameterizedTest
  @CsvSource({
    "-0.0, 0",
    "100, 100",
    "-0.5, -0.5",
    "1e-7, 0.0000001",
    "1e23, 100000000000000000000000",
    "1e-25, 0.0000000000000000000000001",
    "0.30000000000000004, 0.30000000000000004",
    "999999999999999, 999999999999999"
  })
  void doublesArePlainAndShort(double value, String text) {
    assertThat(NumberPrinter.text(value)).isEqualTo(text);
  }

  @Property(tries = 100, seed = "1")
  void aDoublePrintsAsItsShortestDecimal(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    for (int i = 0; i < 500; i++) {
      double value = BigDecimal.valueOf(digits(random), random.nextInt(-4, 26)).doubleValue();
      Printout out = new Printout();
      NumberPrinter.print(value, out);
      assertBothPaths(
          BigDecimal.valueOf(value), out, words -> NumberPrinter.toWords(value, words, 0));
    }
  }

  @Property(tries = 100, seed = "2")
  void aDecimalPrintsInFull(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    for (int i = 0; i < 500; i++) {
      long unscaled = i == 0 ? Long.MIN_VALUE : digits(random);
      int scale = random.nextInt(random.nextBoolean() ? 17 : 128);
      Printout out = new Printout();
      NumberPrinter.print(unscaled, scale, out);
      assertBothPaths(
          BigDecimal.valueOf(unscaled, scale),
          out,
          words -> NumberPrinter.toWords(unscaled, scale, words, 0));
    }
  }

  private static long digits(SplittableRandom random) {
    return random.nextLong() >> random.nextInt(64);
  }

  private static void assertBothPaths(
      BigDecimal expected, Printout out, Predicate<long[]> fastPath) {
    String text = expected.stripTrailingZeros().toPlainString();
    assertThat(out).hasToString(text);
    long[] words = new long[NumberPrinter.WORDS];
    if (fastPath.test(words)) {
      out.clear();
      out.appendWords(words, 0, words.length);
      assertThat(out).hasToString(text);
    }
  }
}
