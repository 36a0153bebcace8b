package wick.data;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/// Exact decimal arithmetic on doubles, done in integers.
///
/// A double stands for the shortest decimal that reads back as it. When that has at most 15 digits,
/// it is `m / 10^k` for an integer `m` that one multiplication finds and one division proves.
public final class Decimals {
  /// Stands for a value that has no integer form here: use `BigDecimal` for it.
  public static final long UNFIT = Long.MIN_VALUE;

  /// The highest power of ten that a double holds exactly.
  public static final int MAX_SCALE = 22;

  private static final int DIGITS = 15;
  private static final long DIGITS_BOUND = 1_000_000_000_000_000L;
  private static final MathContext ROUNDING = new MathContext(DIGITS, RoundingMode.HALF_EVEN);
  private static final double[] POWERS = new double[MAX_SCALE + 1];

  /// Exact up to 10^18, and modulo 2^64 after that.
  private static final long[] LONG_POWERS = new long[MAX_SCALE + 1];

  static {
    POWERS[0] = 1;
    LONG_POWERS[0] = 1;
    for (int scale = 1; scale <= MAX_SCALE; scale++) {
      POWERS[scale] = POWERS[scale - 1] * 10;
      LONG_POWERS[scale] = LONG_POWERS[scale - 1] * 10;
    }
  }

  private Decimals() {}

  /// `10^exponent`, for exponents up to 18.
  public static long powerOfTen(int exponent) {
    return LONG_POWERS[exponent];
  }

  /// `10^exponent`, for exponents up to [#MAX_SCALE].
  public static double doublePowerOfTen(int exponent) {
    return POWERS[exponent];
  }

  /// The double nearest to `unscaled / 10^scale`.
  public static double toDouble(long unscaled, int scale) {
    // One division of two exact doubles is correctly rounded.
    return scale >= 0 && scale <= MAX_SCALE && unscaled > -(1L << 53) && unscaled < 1L << 53
        ? unscaled / POWERS[scale]
        : BigDecimal.valueOf(unscaled, scale).doubleValue();
  }

  /// `value * 10^scale` where that is an integer of at most 15 digits, else [#UNFIT].
  public static long unscaled(double value, int scale) {
    double whole = Math.rint(value * POWERS[scale]);
    return whole / POWERS[scale] == value && Math.abs(whole) < 1e15 ? (long) whole : UNFIT;
  }

  /// The scale that gives `value` 15 digits: if [#unscaled] fails there, it fails at any.
  public static int finestScale(double value) {
    int scale = Math.clamp(DIGITS - 1 - ((Math.getExponent(value) * 1233) >> 12), 1, MAX_SCALE);
    return Math.abs(value) * POWERS[scale] < 1e15 ? scale : scale - 1;
  }

  /// Writes [#unscaled] of values `[from, to)` to the start of `out`, at the least scale that suits
  /// them, and returns that scale.
  public static int unscaleAll(double[] values, int from, int to, long[] out) {
    int scale = 0;
    for (int row = unscaleWhileFit(values, from, from, to, 0, out); row < to; ) {
      int finer = finerScale(values[row], scale);
      row = unscaleWhileFit(values, from, finer > scale ? from : row + 1, to, finer, out);
      scale = finer;
    }
    return scale;
  }

  /// Whether none is [#UNFIT].
  public static boolean allFit(long[] integers) {
    boolean all = true;
    for (long integer : integers) {
      all &= integer != UNFIT;
    }
    return all;
  }

  private static int unscaleWhileFit(
      double[] values, int origin, int from, int to, int scale, long[] out) {
    for (int row = from; row < to; row++) {
      if ((out[row - origin] = unscaled(values[row], scale)) == UNFIT) {
        return row;
      }
    }
    return to;
  }

  private static int finerScale(double value, int scale) {
    for (int finer = scale + 1; finer <= MAX_SCALE && Math.abs(value) * POWERS[finer] < 1e15; ) {
      if (unscaled(value, finer) != UNFIT) {
        return finer;
      }
      finer++;
    }
    return scale;
  }

  /// `value * 10^places` where that is under 2^62, so that two can be added; else [#UNFIT].
  public static long shiftLeft(long value, int places) {
    return places > 18 ? UNFIT : multiply(value, LONG_POWERS[places]);
  }

  /// The product where it is under 2^62, else [#UNFIT].
  public static long multiply(long left, long right) {
    long product = left * right;
    return Math.multiplyHigh(left, right) == product >> 62 && product >> 62 == product >> 63
        ? product
        : UNFIT;
  }

  /// The quotient of two rows to 15 significant digits, half to even. NaN if either is null, the
  /// divisor is zero or no double is large enough.
  public static double quotient(DecimalColumn dividends, DecimalColumn divisors, int row) {
    if (dividends.isNull(row) || divisors.isNull(row)) {
      return Double.NaN;
    }
    if (dividends.isCompact(row) && divisors.isCompact(row)) {
      int scale = dividends.scale(row) - divisors.scale(row);
      double quick = quotient(dividends.unscaled(row), divisors.unscaled(row), scale);
      if (!Double.isNaN(quick)) {
        return quick;
      }
    }
    BigDecimal divisor = requireNonNull(divisors.get(row));
    if (divisor.signum() == 0) {
      return Double.NaN;
    }
    double quotient = requireNonNull(dividends.get(row)).divide(divisor, ROUNDING).doubleValue();
    return Double.isInfinite(quotient) ? Double.NaN : quotient;
  }

  /// NaN where 64 bits are not enough.
  private static double quotient(long dividend, long divisor, int scale) {
    if (dividend <= 0 || divisor <= 0 || divisor >= 1L << 60) {
      return Double.NaN;
    }
    double estimate = (double) dividend / divisor;
    int places = DIGITS - 1 - ((Math.getExponent(estimate) * 1233) >> 12); // 1233/4096 is log10(2)
    if (places < 1 || places > MAX_SCALE) {
      return Double.NaN;
    }
    if (estimate * POWERS[places] >= 1e15) {
      places--;
    }
    // The estimate is off by one at most, so the remainder is right although its terms wrap.
    long digits = (long) (estimate * POWERS[places]);
    long remainder = dividend * LONG_POWERS[places] - digits * divisor;
    if (remainder < 0) {
      digits--;
      remainder += divisor;
    } else if (remainder >= divisor) {
      digits++;
      remainder -= divisor;
    }
    if (digits < DIGITS_BOUND / 10 || digits >= DIGITS_BOUND) {
      return Double.NaN;
    }
    boolean up = 2 * remainder + (digits & 1) > divisor;
    return toDouble(up ? digits + 1 : digits, places + scale);
  }
}
