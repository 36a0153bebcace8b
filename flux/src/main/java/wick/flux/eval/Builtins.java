package wick.flux.eval;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxType;

/// The functions and constants that scripts can name. Those of a package are named `math.abs`.
public final class Builtins {
  private final Map<String, Object> byName = new HashMap<>();

  /// What a builtin does. It throws [UsageException] for a fault of the script.
  @FunctionalInterface
  public interface Body {
    @Nullable Object call(Args args);
  }

  /// `result` is the type of a scalar function. `onFloat` is all that it does, if it is that
  /// simple.
  record Definition(
      String name,
      Signature signature,
      Body body,
      @Nullable FluxType result,
      @Nullable DoubleUnaryOperator onFloat) {}

  /// Adds a function. In a signature such as `<-tables, fn, onEmpty?`, the arrow marks the
  /// parameter that `|>` fills, and a question mark one that may be left out.
  public void define(String name, String signature, Body body) {
    constant(name, new Definition(name, Signature.parse(signature), body, null, null));
  }

  /// Adds a function that has no effects and always gives one type, so that it can be part of a
  /// compiled row function. It gives null if an argument is null.
  public void scalar(String name, String signature, FluxType result, Body body) {
    constant(name, new Definition(name, Signature.parse(signature), body, result, null));
  }

  /// Adds a scalar function from the float `x` to a float.
  public void onFloat(String name, DoubleUnaryOperator function) {
    Body body = args -> function.applyAsDouble(args.number("x"));
    constant(name, new Definition(name, Signature.parse("x"), body, FluxType.FLOAT, function));
  }

  public void constant(String name, Object value) {
    if (byName.putIfAbsent(name, value) != null) {
      throw new IllegalStateException(name + " is defined twice");
    }
  }

  /// A function that is defined here, for another builtin to call.
  public FluxFunction function(String name, FluxRun run) {
    return new Builtin((Definition) requireNonNull(find(name), name), run);
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  /// A constant, a [Definition], or null.
  @Nullable Object find(String name) {
    return byName.get(name);
  }

  /// The full names of a package's members, by their own. The end of the path decides.
  Map<String, String> packageAt(String path) {
    String prefix = path.replaceFirst("^(influxdata/influxdb|influxdata|experimental)/", "") + ".";
    Map<String, String> members = new HashMap<>();
    for (String name : byName.keySet()) {
      if (name.startsWith(prefix)) {
        members.put(name.substring(prefix.length()), name);
      }
    }
    return members;
  }
}
