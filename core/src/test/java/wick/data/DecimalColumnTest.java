package wick.data;

import static wick.testing.Seeds.pick;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import wick.testing.Seeds;
import wick.testing.Values;

class DecimalColumnTest {
  private static final Schema SUMS = Schema.of(new Field("sum", Type.DECIMAL));
  private static final int ROWS = 12;

  @Test
  void sumsStayExactThroughOverflowMergingAndSpilling() {
    Seeds.each(
        300,
        random -> {
          Batch batch = Batch.empty(SUMS, new Dictionary());
          batch.addNulls(ROWS);
          BigDecimal[] expected = new BigDecimal[ROWS];
          for (int step = random.nextInt(100); step > 0; step--) {
            int row = random.nextInt(ROWS);
            BigDecimal added = addSomething(random, (DecimalColumn) batch.column(0), row, expected);
            expected[row] =
                expected[row] == null
                    ? added
                    : added == null ? expected[row] : expected[row].add(added);
          }

          Batch back = batch.emptyCopy();
          try (Spill spill = new Spill(pick(random, 0L, 1L << 20))) {
            spill.read(spill.put(batch, 0, 5), back);
            spill.read(spill.put(batch.select(Batch.allRows(ROWS), ROWS), 5, ROWS), back);
          }

          Values.assertSame(
              Values.of(Rows.of(SUMS, TimeUnit.MILLISECONDS, List.of(back))),
              Arrays.stream(expected).map(sum -> Values.row(sum)).toList());
        });
  }

  private static BigDecimal addSomething(
      Random random, DecimalColumn sums, int row, BigDecimal[] known) {
    long amount =
        pick(random, Long.MAX_VALUE, Long.MIN_VALUE, random.nextLong() >> random.nextInt(64));
    int scale = pick(random, 2, 2, random.nextInt(45));
    int other = (row + 1) % ROWS;
    switch (random.nextInt(6)) {
      case 0 -> {
        sums.add(row, sums, other);
        return known[other];
      }
      case 1 -> sums.add(row, BigDecimal.valueOf(amount, scale));
      default -> sums.add(row, amount, scale);
    }
    return BigDecimal.valueOf(amount, scale);
  }
}
