package wick.flux.library;

import org.jspecify.annotations.Nullable;
import wick.flux.value.FluxType;

/// How far each value is from the last that was not null: a float for floats, and else an int.
final class Differences {
  private final boolean nonNegative;
  private final boolean restartsAtZero;
  private final boolean firstIsZero;
  private @Nullable Object previous;

  /// @param nonNegative whether a fall gives null
  /// @param restartsAtZero whether such a fall is instead a counter that has started again
  Differences(boolean nonNegative, boolean restartsAtZero, boolean firstIsZero) {
    this.nonNegative = nonNegative;
    this.restartsAtZero = restartsAtZero;
    this.firstIsZero = firstIsZero;
  }

  @Nullable Object next(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    Object before = previous;
    previous = value;
    if (before == null) {
      return firstIsZero ? minus(value, value) : null;
    }
    Number change = minus(value, before);
    if (!nonNegative || change.doubleValue() >= 0) {
      return change;
    }
    Number fromZero = minus(value, value instanceof Double ? (Object) 0.0 : (Object) 0L);
    return restartsAtZero && fromZero.doubleValue() >= 0 ? fromZero : null;
  }

  private static Number minus(Object value, Object other) {
    if (value instanceof Double number) {
      return number - (Double) other;
    }
    return FluxType.bits(value) - FluxType.bits(other);
  }
}
