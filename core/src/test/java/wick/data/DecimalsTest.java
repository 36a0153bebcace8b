package wick.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;
import wick.testing.Seeds;

class DecimalsTest {
  @Test
  void aQuotientEqualsBigDecimalsToFifteenDigits() {
    Seeds.each(
        60_000,
        random -> {
          long divisor = random.nextLong() >> random.nextInt(64);
          // Exact halves and values beside a power of ten are where rounding goes wrong.
          long dividend =
              switch (random.nextInt(4)) {
                case 0 -> divisor * Decimals.powerOfTen(random.nextInt(16)) + random.nextInt(-2, 3);
                case 1 -> random.nextLong(1L << 53) * 10 + 5;
                default -> random.nextLong() >> random.nextInt(64);
              };
          checkQuotient(random, dividend, divisor);
          checkQuotient(random, dividend, Decimals.powerOfTen(random.nextInt(19)));
        });
  }

  @Test
  void anyDecimalOfFifteenDigitsIsFoundAgainInItsDouble() {
    Seeds.each(
        20_000,
        random -> {
          long digits =
              random.nextLong(-999_999_999_999_999L, 1_000_000_000_000_000L) >> random.nextInt(50);
          int scale = random.nextInt(Decimals.MAX_SCALE + 1);
          double value = Double.parseDouble(digits + "e-" + scale);

          assertThat(Decimals.toDouble(digits, scale)).isEqualTo(value);
          assertThat(Decimals.unscaled(value, scale)).isEqualTo(digits);
          assertThat(Decimals.unscaled(value, Decimals.finestScale(value)))
              .isNotEqualTo(Decimals.UNFIT);
        });
  }

  @Test
  void aProductIsExactOrElseUnfit() {
    Seeds.each(
        20_000,
        random -> {
          long left = random.nextLong() >> random.nextInt(64);
          long right = random.nextLong() >> random.nextInt(64);
          BigInteger exact = BigInteger.valueOf(left).multiply(BigInteger.valueOf(right));

          assertThat(Decimals.multiply(left, right))
              .isEqualTo(exact.bitLength() <= 62 ? exact.longValue() : Decimals.UNFIT);
        });
  }

  @Test
  void aQuotientThatNoDoubleHoldsIsNull() {
    DecimalColumn huge = sum(0, 0);
    huge.add(0, new BigDecimal("1e400"));

    assertThat(Decimals.quotient(huge, sum(1, 0), 0)).isNaN();
  }

  private static void checkQuotient(Random random, long dividend, long divisor) {
    DecimalColumn above = sum(dividend, random.nextInt(45));
    DecimalColumn below = sum(divisor, random.nextInt(23));
    double expected =
        divisor == 0
            ? Double.NaN
            : above
                .get(0)
                .divide(below.get(0), new MathContext(15, RoundingMode.HALF_EVEN))
                .doubleValue();

    assertThat(Double.valueOf(Decimals.quotient(above, below, 0)))
        .isEqualTo(Double.valueOf(expected));
  }

  private static DecimalColumn sum(long unscaled, int scale) {
    DecimalColumn column = new DecimalColumn();
    column.reserve(1);
    column.setNulls(0, 1);
    column.add(0, unscaled, scale);
    return column;
  }
}
