package wick.flux.eval;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import java.util.ArrayList;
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

  /// The parts of a predicate that `and` joins, each null unless it can be described.
  public static List<@Nullable RowCondition> partsOf(FluxFunction predicate) {
    List<@Nullable RowCondition> parts = new ArrayList<>();
    if (predicate instanceof Closure closure
        && closure.parameters().equals(List.of("r"))
        && closure.lambda().body().isEmpty()) {
      new RowConditions(closure).addParts(closure.lambda().result(), parts);
    } else {
      parts.add(null);
    }
    return parts;
  }

  private void addParts(Expr expr, List<@Nullable RowCondition> parts) {
    if (expr instanceof Logic both && !both.decider()) {
      addParts(both.left(), parts);
      addParts(both.right(), parts);
    } else {
      parts.add(describe(expr));
    }
  }

  private @Nullable RowCondition describe(Expr expr) {
    if (constant(expr) instanceof Boolean value) {
      return new RowCondition.Always(value);
    }
    return switch (expr) {
      case Logic e -> join(e.decider(), describe(e.left()), describe(e.right()));
      case Not e -> {
        RowCondition operand = describe(e.operand());
        yield operand == null ? null : new RowCondition.Not(operand);
      }
      case Exists(var _, Member cell) when isOfRow(cell) -> new RowCondition.Exists(cell.name());
      case Compare(var _, var operator, Member cell, var other) when isOfRow(cell) ->
          compare(cell.name(), operator, constant(other));
      case Compare(var _, var operator, var other, Member cell) when isOfRow(cell) ->
          compare(cell.name(), operator.mirrored(), constant(other));
      case Match(var _, Member cell, var other)
          when isOfRow(cell) && constant(other) instanceof Pattern pattern ->
          new RowCondition.Matches(cell.name(), pattern);
      case Invoke e -> contains(e);
      default -> null;
    };
  }

  private static @Nullable RowCondition join(
      boolean or, @Nullable RowCondition left, @Nullable RowCondition right) {
    if (left == null || right == null) {
      return null;
    }
    return or ? new RowCondition.Or(left, right) : new RowCondition.And(left, right);
  }

  private @Nullable RowCondition contains(Invoke call) {
    if (constant(call.function()) instanceof Builtin builtin
        && builtin.builtinName().equals("contains")
        && call.piped() == null
        && call.arguments().keySet().equals(Set.of("value", "set"))
        && call.arguments().get("value") instanceof Member cell
        && isOfRow(cell)
        && constant(requireNonNull(call.arguments().get("set"))) instanceof List<?> set
        && !set.isEmpty()) {
      return anyOf(cell.name(), set);
    }
    return null;
  }

  private static @Nullable RowCondition anyOf(String column, List<?> values) {
    int half = values.size() / 2;
    if (half == 0) {
      return compare(column, Comparison.EQUAL, values.getFirst());
    }
    RowCondition left = anyOf(column, values.subList(0, half));
    RowCondition right = anyOf(column, values.subList(half, values.size()));
    return join(true, left, right);
  }

  private static @Nullable RowCondition compare(
      String column, Comparison comparison, @Nullable Object value) {
    return value == null || FluxType.of(value) == null
        ? null
        : new RowCondition.Compare(column, comparison, value);
  }

  private static boolean isOfRow(Member member) {
    return member.record() instanceof Name owner && owner.name().equals("r");
  }

  private @Nullable Object constant(Expr expr) {
    return compiler.tryExpression(expr, scope);
  }
}
