package wick.flux.eval;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.flux.syntax.Position;
import wick.flux.table.Step;
import wick.flux.table.TableStream;
import wick.flux.value.FluxFunction;

/// A builtin, in one run.
record Builtin(Builtins.Definition definition, FluxRun run) implements FluxFunction {
  @Override
  public @Nullable Object call(Map<String, ? extends @Nullable Object> arguments) {
    definition.signature().check(definition.name() + "()", arguments.keySet());
    Position at = run.place();
    Object result = apply(arguments);
    return result instanceof TableStream stream
        ? new PlacedStream(stream, definition.name(), at, run, boundsOf(stream, arguments))
        : run.effort().<@Nullable Object>made(result);
  }

  private static Step.@Nullable Range boundsOf(
      TableStream result, Map<String, ? extends @Nullable Object> arguments) {
    return result.bounds() == null && arguments.get("tables") instanceof TableStream input
        ? input.bounds()
        : result.bounds();
  }

  /// For arguments whose names have been checked.
  @Nullable Object apply(Map<String, ? extends @Nullable Object> arguments) {
    if (definition.result() != null) {
      for (Object argument : arguments.values()) {
        if (argument == null) {
          return null;
        }
      }
    }
    return definition.body().call(new Args(run, definition.name(), arguments));
  }

  @Override
  public List<String> parameters() {
    return definition.signature().parameters();
  }

  @Override
  public @Nullable String pipeParameter() {
    return definition.signature().pipe();
  }

  @Override
  public String builtinName() {
    return definition.name();
  }
}
