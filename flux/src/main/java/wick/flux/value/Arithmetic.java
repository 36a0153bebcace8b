package wick.flux.value;

import org.jspecify.annotations.Nullable;
import wick.data.UsageException;

/// The operators that calculate. Integers wrap around, as in Flux.
public enum Arithmetic {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  MODULO("%"),
  POWER("^");

  private final String symbol;

  Arithmetic(String symbol) {
    this.symbol = symbol;
  }

  public double onFloats(double a, double b) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case MODULO -> a % b;
      case POWER -> Math.pow(a, b);
    };
  }

  public long onInts(long a, long b) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / divisor(b);
      case MODULO -> a % divisor(b);
      case POWER -> (long) Math.pow((double) a, (double) b);
    };
  }

  private Uint onUints(Uint a, Uint b) {
    return new Uint(
        switch (this) {
          case DIVIDE -> Long.divideUnsigned(a.bits(), divisor(b.bits()));
          case MODULO -> Long.remainderUnsigned(a.bits(), divisor(b.bits()));
          default -> onInts(a.bits(), b.bits());
        });
  }

  private static long divisor(long value) {
    if (value == 0) {
      throw new UsageException("cannot divide by zero", "test the divisor first, or use floats");
    }
    return value;
  }

  /// Null if either is. Both must have one type.
  public @Nullable Object apply(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return null;
    } else if (a instanceof Double x && b instanceof Double y) {
      return onFloats(x, y);
    } else if (a instanceof Long x && b instanceof Long y) {
      return onInts(x, y);
    } else if (a instanceof Uint x && b instanceof Uint y) {
      return onUints(x, y);
    } else if (this == ADD && a instanceof String x && b instanceof String y) {
      FluxLimits.checkString((long) x.length() + y.length());
      return x + y;
    }
    throw new UsageException(
        "cannot calculate " + FluxValues.describe(a) + " " + symbol + " " + FluxValues.describe(b),
        a instanceof FluxTime || a instanceof FluxDuration
            ? "use date.add or date.sub, or convert both with int(v: x)"
            : "give both sides one type, as with float(v: x), or 2.0 for 2");
  }

  /// `-value`.
  public static @Nullable Object negate(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case Long number -> Long.valueOf(-number);
      case Double number -> Double.valueOf(-number);
      case FluxDuration duration -> duration.negated();
      default ->
          throw new UsageException(
              "cannot negate " + FluxValues.describe(value), "give an int, a float or a duration");
    };
  }
}
