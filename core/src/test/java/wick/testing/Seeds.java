package wick.testing;

import java.util.Random;
import java.util.function.Consumer;
import wick.data.Resources;

/// Runs a property on numbered seeds, so that a failure replays exactly.
///
/// `-Dwick.tries=20` runs twenty times as many seeds, and `-Dwick.seed=7` runs that one alone.
public final class Seeds {
  private Seeds() {}

  public static void each(int count, Consumer<Random> property) {
    Integer only = Integer.getInteger("wick.seed");
    int end = only != null ? only + 1 : count * Integer.getInteger("wick.tries", 1);
    for (int seed = only != null ? only : 0; seed < end; seed++) {
      try {
        // Spread, since neighbouring seeds give nearly the same first value.
        property.accept(new Random(seed * 0x9E3779B97F4A7C15L));
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("with -Dwick.seed=" + seed + ": " + e.getMessage(), e);
      }
    }
  }

  @SafeVarargs
  public static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /// From chunks shorter than a row and memory that holds nothing, up to plenty of both.
  public static Resources resources(Random random) {
    return new Resources(
        pick(random, 1, 2, 3, 5),
        pick(random, 3, 17, 64, 301, 2_000, 1 << 17),
        pick(random, 1L, 4_000L, 100_000L, 1L << 26));
  }
}
