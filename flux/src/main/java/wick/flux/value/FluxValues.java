package wick.flux.value;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.NumberPrinter;
import wick.data.UsageException;

/// What holds for values of any type.
public final class FluxValues {
  private FluxValues() {}

  /// The type as a message names it: "an int", "a record".
  public static String describe(@Nullable Object value) {
    return switch (value) {
      case null -> "null";
      case Long _ -> "an int";
      case FluxDuration _ -> "a duration";
      case Pattern _ -> "a regular expression";
      case List<?> _ -> "an array";
      case FluxRecord _ -> "a record";
      case Map<?, ?> _ -> "a dictionary";
      case FluxFunction _ -> "a function";
      default -> FluxType.of(value) == null ? "a stream of tables" : "a " + FluxType.of(value);
    };
  }

  /// Orders values that a column can hold: nulls first, then by type, then by value.
  public static int compare(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return Boolean.compare(a != null, b != null);
    }
    int byType = requireNonNull(FluxType.of(a)).compareTo(requireNonNull(FluxType.of(b)));
    if (byType != 0) {
      return byType;
    }
    return switch (a) {
      case Double number -> Double.compare(number + 0.0, (Double) b + 0.0);
      case String text -> text.compareTo((String) b);
      case Uint number -> Long.compareUnsigned(number.bits(), ((Uint) b).bits());
      default -> Long.compare(FluxType.bits(a), FluxType.bits(b));
    };
  }

  /// A scalar as `string()` and `"${...}"` give it.
  public static String text(Object value) {
    return switch (value) {
      case Double number when number.isNaN() -> "NaN";
      case Double number when number.isInfinite() -> number > 0 ? "+Inf" : "-Inf";
      case Double number -> NumberPrinter.text(number);
      case FluxDuration _, Pattern _ -> value.toString();
      case Object _ when FluxType.of(value) != null -> value.toString();
      default ->
          throw new UsageException(
              "cannot make a string of " + describe(value), "use one of its parts");
    };
  }

  /// The value of a condition, which must be a bool or null.
  public static @Nullable Boolean truth(@Nullable Object value) {
    if (value == null || value instanceof Boolean) {
      return (Boolean) value;
    }
    throw new UsageException(
        "a condition gives " + describe(value), "make it true or false, as with == or exists");
  }

  /// The value, which must be fit to be a dictionary's key.
  public static Object key(@Nullable Object value) {
    if (value == null || FluxType.of(value) == null) {
      throw new UsageException(describe(value) + " cannot be a key", "use a string or a number");
    }
    return value;
  }
}
