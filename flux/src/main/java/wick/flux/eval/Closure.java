package wick.flux.eval;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import wick.flux.syntax.Expr;
import wick.flux.syntax.Statement;
import wick.flux.value.FluxFunction;

/// A function that a script has written, with the names that were in sight there.
record Closure(Expr.Lambda lambda, Scope scope, Evaluator evaluator) implements FluxFunction {
  @Override
  public @Nullable Object call(Map<String, ? extends @Nullable Object> arguments) {
    return evaluator.run().effort().<@Nullable Object>evaluating(() -> evaluate(arguments));
  }

  private @Nullable Object evaluate(Map<String, ? extends @Nullable Object> arguments) {
    Scope inner = bind(arguments, evaluator::evaluate);
    return evaluator.evaluate(lambda.result(), inner);
  }

  /// The scope of the function's result, in which `meaning` has given defaults and locals values.
  Scope bind(
      Map<String, ? extends @Nullable Object> arguments,
      BiFunction<Expr, Scope, @Nullable Object> meaning) {
    new Signature(parameters(), lambda.defaults().keySet(), pipeParameter())
        .check("the function of " + lambda.at(), arguments.keySet());
    Scope inner = scope;
    for (String name : parameters()) {
      Expr fallback = arguments.containsKey(name) ? null : lambda.defaults().get(name);
      inner =
          inner.with(name, fallback == null ? arguments.get(name) : meaning.apply(fallback, scope));
    }
    for (Statement statement : lambda.body()) {
      Object value = meaning.apply(statement.value(), inner);
      if (statement instanceof Statement.Assignment assignment) {
        inner = inner.with(assignment.name(), value);
      }
    }
    return inner;
  }

  @Override
  public List<String> parameters() {
    return lambda.parameters();
  }

  @Override
  public @Nullable String pipeParameter() {
    return lambda.pipeParameter();
  }
}
