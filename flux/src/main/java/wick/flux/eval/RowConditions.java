package wick.flux.eval;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import wick.flux.syntax.Expr;
import wick.flux.syntax.Expr.Compare;
import wick.flux.syntax.Expr.Exists;
import wick.flux.syntax.Expr.Invoke;
import wick.flux.syntax.Expr.Logic;
import wick.flux.syntax.Expr.Match;
import wick.flux.syntax.Expr.Member;
import wick.flux.syntax.Expr.Name;
import wick.flux.syntax.Expr.Not;
import wick.flux.table.RowCondition;
import wick.flux.value.Comparison;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxType;

/// Describes a predicate as a [RowCondition], so that a store can apply it.
public final class RowConditions {
  private final RowCompiler compiler;
  private final Scope scope;

  private RowConditions(Closure predicate) {
    this.compiler = new RowCompiler(predicate.evaluator());
    this.scope = predicate.scope().with("r", RowCompiler.Unknown.VALUE);
  }

  /// Null unless the whole of the predicate can be described.
  public static @Nullable RowCondition of(FluxFunction predicate) {
    return predicate instanceof Closure closure
            && closure.parameters().equals(List.of("r"))
            && closure.lambda().body().isEmpty()
        ? new RowConditions(closure).describe(closure.lambda().result())
        : null;
  }

  private @Nullable RowCondition describe(Expr expr) {
    if (constant(expr) instanceof Boolean value) {
      return new RowCondition.Always(value);
    }
    return switch (expr) {
      case Logic e
          when describe(e.left()) instanceof RowCondition left
              && describe(e.right()) instanceof RowCondition right ->
          e.decider() ? new RowCondition.Or(left, right) : new RowCondition.And(left, right);
      case Not e when describe(e.operand()) instanceof RowCondition operand ->
          new RowCondition.Not(operand);
      case Exists e when column(e.operand()) instanceof String column ->
          new RowCondition.Exists(column);
      case Compare e when column(e.left()) instanceof String column ->
          compare(column, e.operator(), constant(e.right()));
      case Compare e when column(e.right()) instanceof String column ->
          compare(column, e.operator().mirrored(), constant(e.left()));
      case Match e
          when column(e.text()) instanceof String column
              && constant(e.pattern()) instanceof Pattern pattern ->
          new RowCondition.Matches(column, pattern);
      case Invoke e -> contains(e);
      default -> null;
    };
  }

  private @Nullable RowCondition contains(Invoke call) {
    return constant(call.function()) instanceof Builtin builtin
            && builtin.builtinName().equals("contains")
            && call.piped() == null
            && call.arguments().keySet().equals(Set.of("value", "set"))
            && column(call.arguments().get("value")) instanceof String column
            && constant(requireNonNull(call.arguments().get("set"))) instanceof List<?> set
            && !set.isEmpty()
        ? anyOf(column, set)
        : null;
  }

  private static @Nullable RowCondition anyOf(String column, List<?> values) {
    int half = values.size() / 2;
    if (half == 0) {
      return compare(column, Comparison.EQUAL, values.getFirst());
    }
    RowCondition left = anyOf(column, values.subList(0, half));
    RowCondition right = anyOf(column, values.subList(half, values.size()));
    return left == null || right == null ? null : new RowCondition.Or(left, right);
  }

  private static @Nullable RowCondition compare(
      String column, Comparison comparison, @Nullable Object value) {
    return value == null || FluxType.of(value) == null
        ? null
        : new RowCondition.Compare(column, comparison, value);
  }

  private static @Nullable String column(@Nullable Expr expr) {
    return expr instanceof Member(var _, Name owner, String name) && owner.name().equals("r")
        ? name
        : null;
  }

  private @Nullable Object constant(Expr expr) {
    return compiler.tryExpression(expr, scope);
  }
}
