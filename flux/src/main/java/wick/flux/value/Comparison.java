package wick.flux.value;

import com.google.re2j.Pattern;
import org.jspecify.annotations.Nullable;
import wick.data.UsageException;

/// The six comparisons, and the match of a regular expression.
public enum Comparison {
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL;

  /// The comparison that says the same with its sides swapped.
  public Comparison mirrored() {
    return switch (this) {
      case LESS -> GREATER;
      case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
      case GREATER -> LESS;
      case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
      default -> this;
    };
  }

  public boolean test(long a, long b) {
    return a == b ? holdsIfEqual() : a < b ? holdsIfLess() : holdsIfGreater();
  }

  public boolean test(double a, double b) {
    if (a == b) {
      return holdsIfEqual();
    }
    return a < b ? holdsIfLess() : a > b ? holdsIfGreater() : this == NOT_EQUAL;
  }

  private boolean holdsIfEqual() {
    return this == EQUAL || this == LESS_OR_EQUAL || this == GREATER_OR_EQUAL;
  }

  private boolean holdsIfLess() {
    return this == NOT_EQUAL || this == LESS || this == LESS_OR_EQUAL;
  }

  private boolean holdsIfGreater() {
    return this == NOT_EQUAL || this == GREATER || this == GREATER_OR_EQUAL;
  }

  /// Null if either is. Numbers of different types compare; other types must be the same.
  public @Nullable Boolean apply(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return null;
    }
    FluxType left = FluxType.of(a);
    FluxType right = FluxType.of(b);
    if (left != null && right != null && left.isNumber() && right.isNumber()) {
      if (left == FluxType.FLOAT || right == FluxType.FLOAT) {
        return test(toDouble(a), toDouble(b));
      }
      long x = FluxType.bits(a);
      long y = FluxType.bits(b);
      boolean xIsHuge = left == FluxType.UINT && x < 0;
      boolean yIsHuge = right == FluxType.UINT && y < 0;
      return xIsHuge == yIsHuge ? test(x, y) : test(xIsHuge ? 1 : -1, 0);
    }
    if (left != null && left == right) {
      return test(FluxValues.compare(a, b), 0);
    }
    if (a instanceof FluxDuration x && b instanceof FluxDuration y) {
      return test(x.roughNanos(), y.roughNanos());
    }
    throw new UsageException(
        "cannot compare " + FluxValues.describe(a) + " with " + FluxValues.describe(b),
        "convert one side, as with float(v: x) or string(v: x)");
  }

  /// `text =~ pattern`, which is null if either is.
  public static @Nullable Boolean matches(@Nullable Object text, @Nullable Object pattern) {
    if (text == null || pattern == null) {
      return null;
    }
    if (text instanceof String string && pattern instanceof Pattern regex) {
      return regex.matcher(string).find();
    }
    throw new UsageException(
        "cannot match " + FluxValues.describe(text) + " with " + FluxValues.describe(pattern),
        "put a string on the left and a /regular expression/ on the right");
  }

  private static double toDouble(Object number) {
    return number instanceof Uint uint ? uint.toDouble() : ((Number) number).doubleValue();
  }
}
