package wick.parquet;

import dev.hardwood.metadata.Statistics;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Finds the least and greatest value of a chunk, by which readers skip it.
final class Bounds {
  /// Longer text would swell the footer, so such a chunk goes without bounds.
  private static final int MOST_TEXT_BYTES = 256;

  private Bounds() {}

  /// The first `count` of `keys` must include every key of `values`.
  static Statistics of(Values values, long[] keys, int count) {
    if (count == 0) {
      return statistics(values, null, null);
    }
    return switch (values.type) {
      case TIME, INTEGER, BOOLEAN -> ofLongs(values, keys, count);
      case DOUBLE, DECIMAL -> ofDoubles(values, keys, count);
      case SYMBOL, TEXT -> ofTexts(values, keys, count);
    };
  }

  private static Statistics ofLongs(Values values, long[] keys, int count) {
    long min = keys[0];
    long max = keys[0];
    for (int at = 1; at < count; at++) {
      min = Math.min(min, keys[at]);
      max = Math.max(max, keys[at]);
    }
    return statistics(values, plain(values, min), plain(values, max));
  }

  private static Statistics ofDoubles(Values values, long[] keys, int count) {
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    for (int at = 0; at < count; at++) {
      min = Math.min(min, Double.longBitsToDouble(keys[at]));
      max = Math.max(max, Double.longBitsToDouble(keys[at]));
    }
    // The format wants a least value of zero to be given as -0.0.
    return statistics(
        values,
        plain(values, Double.doubleToRawLongBits(min == 0 ? -0.0 : min)),
        plain(values, Double.doubleToRawLongBits(max)));
  }

  private static Statistics ofTexts(Values values, long[] keys, int count) {
    byte[] min = values.text(keys[0]);
    byte[] max = min;
    for (int at = 1; at < count; at++) {
      byte[] text = values.text(keys[at]);
      min = Arrays.compareUnsigned(text, min) < 0 ? text : min;
      max = Arrays.compareUnsigned(text, max) > 0 ? text : max;
    }
    return Math.max(min.length, max.length) > MOST_TEXT_BYTES
        ? statistics(values, null, null)
        : statistics(values, min, max);
  }

  private static byte[] plain(Values values, long key) {
    return values.plain(new long[] {key}, 0, 1);
  }

  private static Statistics statistics(
      Values values, byte @Nullable [] min, byte @Nullable [] max) {
    return new Statistics(min, max, (long) values.rows - values.count, null, false);
  }
}
