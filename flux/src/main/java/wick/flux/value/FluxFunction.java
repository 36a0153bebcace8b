package wick.flux.value;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A builtin, or a function that a script has written.
public interface FluxFunction {
  /// Calls it with named arguments. One that it does not take is an error.
  @Nullable Object call(Map<String, ? extends @Nullable Object> arguments);

  List<String> parameters();

  /// The parameter that `|>` fills.
  @Nullable String pipeParameter();

  /// The name of a builtin, such as `mean` or `math.abs`, whatever the script calls it.
  default @Nullable String builtinName() {
    return null;
  }
}
