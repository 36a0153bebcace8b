package wick.read.layout;

import java.util.function.IntPredicate;

/// What the numbers in a file's first rows say about which columns are prices.
final class Prices {
  /// With fewer rows, a size could pass for an ask by chance.
  static final int CONVINCING_ROWS = 5;

  private static final double WIDEST_SPREAD = 0.02;
  private static final double WIDEST_BAR = 0.5;

  /// More than one instrument's price usually moves from a row to the next.
  private static final double JUMP = 0.15;

  private Prices() {}

  /// Whether the second column keeps just above the first. A few quotes may be crossed.
  static boolean areBidAndAsk(Sample sample, int bidCell, int askCell) {
    double[] bids = sample.numbers(bidCell);
    double[] asks = sample.numbers(askCell);
    return keepWithin(WIDEST_SPREAD, bids, asks)
        && 4 * count(bids.length, row -> asks[row] < bids[row]) < bids.length;
  }

  /// Whether the columns from `first` to `last` could all be prices of one thing.
  static boolean areAlike(Sample sample, int first, int last) {
    double[] prices = sample.numbers(first);
    for (int cell = first + 1; cell <= last; cell++) {
      if (!keepWithin(WIDEST_BAR, prices, sample.numbers(cell))) {
        return false;
      }
    }
    return true;
  }

  /// Whether, of four prices, the second is always the highest and the third the lowest.
  static boolean areOhlc(Sample sample, int openCell) {
    double[] open = sample.numbers(openCell);
    double[] high = sample.numbers(openCell + 1);
    double[] low = sample.numbers(openCell + 2);
    double[] close = sample.numbers(openCell + 3);
    IntPredicate outOfRange =
        row ->
            high[row] < Math.max(open[row], close[row])
                || low[row] > Math.min(open[row], close[row]);
    return count(open.length, outOfRange) == 0 && areAlike(sample, openCell, openCell + 3);
  }

  /// False for two prices, and where the size comes first: sizes jump about, and prices do not.
  static boolean mayBePriceAndSize(Sample sample, int priceCell, int sizeCell) {
    double[] prices = sample.numbers(priceCell);
    double[] sizes = sample.numbers(sizeCell);
    boolean swapped =
        prices.length >= CONVINCING_ROWS && jumps(sizes) == 0 && 2 * jumps(prices) > prices.length;
    return sample.shapes().get(priceCell) == Shape.NUMBER
        && !swapped
        && !keepWithin(WIDEST_SPREAD, prices, sizes);
  }

  static boolean isJump(double from, double to) {
    return Math.abs(to - from) > JUMP * Math.min(Math.abs(from), Math.abs(to));
  }

  private static int jumps(double[] values) {
    return count(values.length - 1, row -> isJump(values[row], values[row + 1]));
  }

  /// Whether most of `others` differ from `prices` by no more than `share` of them.
  private static boolean keepWithin(double share, double[] prices, double[] others) {
    IntPredicate near = row -> Math.abs(others[row] - prices[row]) <= share * Math.abs(prices[row]);
    return 2 * count(prices.length, near) > prices.length;
  }

  private static int count(int rows, IntPredicate test) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      count += test.test(row) ? 1 : 0;
    }
    return count;
  }
}
