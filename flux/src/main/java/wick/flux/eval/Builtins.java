package wick.flux.eval;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The functions and constants that scripts can name. Those of a package are named `math.abs`.
public final class Builtins {
  private final Map<String, Object> byName = new HashMap<>();

  /// What a builtin does. It throws [UsageException] for a fault of the script.
  @FunctionalInterface
  public interface Body {
    @Nullable Object call(Args args);
  }

  record Definition(String name, String signature, Body body) {}

  /// Adds a function. In a signature such as `<-tables, fn, onEmpty?`, the arrow marks the
  /// parameter that `|>` fills, and a question mark one that may be left out.
  public void define(String name, String signature, Body body) {
    constant(name, new Definition(name, signature, body));
  }

  public void constant(String name, Object value) {
    if (byName.putIfAbsent(name, value) != null) {
      throw new IllegalStateException(name + " is defined twice");
    }
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  /// A constant, a [Definition], or null.
  @Nullable Object find(String name) {
    return byName.get(name);
  }
}
