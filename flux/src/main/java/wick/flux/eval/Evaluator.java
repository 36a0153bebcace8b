package wick.flux.eval;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.syntax.Expr;
import wick.flux.syntax.Expr.ArrayOf;
import wick.flux.syntax.Expr.Calculate;
import wick.flux.syntax.Expr.Compare;
import wick.flux.syntax.Expr.Conditional;
import wick.flux.syntax.Expr.DictionaryOf;
import wick.flux.syntax.Expr.Exists;
import wick.flux.syntax.Expr.Index;
import wick.flux.syntax.Expr.Invoke;
import wick.flux.syntax.Expr.Lambda;
import wick.flux.syntax.Expr.Literal;
import wick.flux.syntax.Expr.Logic;
import wick.flux.syntax.Expr.Match;
import wick.flux.syntax.Expr.Member;
import wick.flux.syntax.Expr.Name;
import wick.flux.syntax.Expr.Negate;
import wick.flux.syntax.Expr.Not;
import wick.flux.syntax.Expr.RecordOf;
import wick.flux.syntax.Expr.Template;
import wick.flux.syntax.FluxException;
import wick.flux.syntax.Position;
import wick.flux.table.TableStream;
import wick.flux.value.Arithmetic;
import wick.flux.value.Comparison;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxLimits;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxValues;

/// Gives expressions their values. [NameCheck] has seen to it that every name is known.
record Evaluator(FluxRun run, Builtins builtins) {

  @Nullable Object evaluate(Expr expr, Scope scope) {
    Effort effort = run.effort();
    try {
      effort.enter();
      effort.spend(1);
      return valueOf(expr, scope);
    } catch (UsageException e) {
      throw new FluxException(expr.at(), e);
    } finally {
      effort.leave();
    }
  }

  private @Nullable Object valueOf(Expr expr, Scope scope) {
    return switch (expr) {
      case Literal e -> e.value();
      case Name e -> lookUp(e.name(), scope);
      case Template e -> made(join(evaluateAll(e.parts(), scope)));
      case ArrayOf e -> evaluateAll(e.elements(), scope);
      case DictionaryOf e -> dictionary(e, scope);
      case RecordOf e -> made(record(e, scope));
      case Member e -> member(evaluate(e.record(), scope), e.name());
      case Index e -> element(evaluate(e.array(), scope), evaluate(e.index(), scope));
      case Negate e -> Arithmetic.negate(evaluate(e.operand(), scope));
      case Not e -> not(evaluate(e.operand(), scope));
      case Exists e -> evaluate(e.operand(), scope) != null;
      case Calculate e ->
          made(e.operator().apply(evaluate(e.left(), scope), evaluate(e.right(), scope)));
      case Compare e -> e.operator().apply(evaluate(e.left(), scope), evaluate(e.right(), scope));
      case Match e -> Comparison.matches(evaluate(e.text(), scope), evaluate(e.pattern(), scope));
      case Logic e -> logic(e, scope);
      case Conditional e ->
          evaluate(Boolean.TRUE.equals(truth(e.test(), scope)) ? e.then() : e.otherwise(), scope);
      case Invoke e -> invoke(e, scope);
      case Lambda e -> new Closure(e, scope, this);
    };
  }

  private @Nullable Object made(@Nullable Object value) {
    return run.effort().<@Nullable Object>made(value);
  }

  @Nullable Object lookUp(String name, Scope scope) {
    Scope found = scope.find(name);
    return found != null ? found.value() : builtin(name);
  }

  @Nullable Object builtin(String name) {
    Object found = builtins.find(name);
    return found instanceof Builtins.Definition definition ? new Builtin(definition, run) : found;
  }

  private List<@Nullable Object> evaluateAll(List<Expr> exprs, Scope scope) {
    List<@Nullable Object> values = new ArrayList<>(exprs.size());
    for (Expr expr : exprs) {
      values.add(evaluate(expr, scope));
    }
    return values;
  }

  /// The text of a template, which is null if a part is.
  static @Nullable String join(List<@Nullable Object> parts) {
    StringBuilder text = new StringBuilder();
    for (Object part : parts) {
      if (part == null) {
        return null;
      }
      FluxLimits.checkString(text.append(FluxValues.text(part)).length());
    }
    return text.toString();
  }

  private Map<Object, @Nullable Object> dictionary(DictionaryOf literal, Scope scope) {
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int index = 0; index < literal.keys().size(); index++) {
      Object key = FluxValues.key(evaluate(literal.keys().get(index), scope));
      entries.put(key, evaluate(literal.values().get(index), scope));
    }
    return entries;
  }

  private FluxRecord record(RecordOf literal, Scope scope) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    if (literal.base() != null) {
      members.putAll(asRecord(evaluate(literal.base(), scope)).members());
    }
    for (Map.Entry<String, Expr> member : literal.members().entrySet()) {
      members.put(member.getKey(), evaluate(member.getValue(), scope));
    }
    return new FluxRecord(members);
  }

  static @Nullable Object member(@Nullable Object record, String name) {
    return record == null ? null : asRecord(record).get(name);
  }

  private static FluxRecord asRecord(@Nullable Object value) {
    if (value instanceof FluxRecord record) {
      return record;
    }
    throw new UsageException(
        FluxValues.describe(value) + " has no members",
        value instanceof TableStream ? "take a row from it with findRecord()" : "give a record");
  }

  static @Nullable Boolean not(@Nullable Object value) {
    Boolean truth = FluxValues.truth(value);
    return truth == null ? null : !truth;
  }

  static @Nullable Object element(@Nullable Object array, @Nullable Object index) {
    if (index instanceof String name) {
      return member(array, name);
    } else if (!(array instanceof List<?> elements && index instanceof Long place)) {
      throw new UsageException(
          "cannot index " + FluxValues.describe(array) + " by " + FluxValues.describe(index),
          "index an array by an int, or use dict.get");
    } else if (place < 0 || place >= elements.size()) {
      throw new UsageException(
          "an array of " + Text.count(elements.size(), "element") + " has no index " + place,
          "count from 0, and check length(arr:) first");
    } else {
      return elements.get(place.intValue());
    }
  }

  private @Nullable Boolean logic(Logic logic, Scope scope) {
    Boolean left = truth(logic.left(), scope);
    if (left != null && left == logic.decider()) {
      return left;
    }
    Boolean right = truth(logic.right(), scope);
    boolean rightDecides = left != null || (right != null && right == logic.decider());
    return rightDecides ? right : null;
  }

  private @Nullable Boolean truth(Expr expr, Scope scope) {
    return FluxValues.truth(evaluate(expr, scope));
  }

  private @Nullable Object invoke(Invoke call, Scope scope) {
    Object callee = evaluate(call.function(), scope);
    if (!(callee instanceof FluxFunction function)) {
      throw new UsageException(
          "cannot call " + FluxValues.describe(callee),
          "if a variable has taken the function's name, rename the variable");
    }
    Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
    for (Map.Entry<String, Expr> argument : argumentsOf(call, function).entrySet()) {
      arguments.put(argument.getKey(), evaluate(argument.getValue(), scope));
    }
    Position outer = run.moveTo(call.at());
    try {
      return function.call(arguments);
    } finally {
      run.moveTo(outer);
    }
  }

  /// The call's arguments, with first what is piped in.
  static Map<String, Expr> argumentsOf(Invoke call, FluxFunction function) {
    if (call.piped() == null) {
      return call.arguments();
    }
    String pipe = function.pipeParameter();
    if (pipe == null || call.arguments().containsKey(pipe)) {
      throw new UsageException(
          "this call has no parameter left for |> to fill",
          "declare one as tables=<-, and do not give it by name too");
    }
    Map<String, Expr> all = new LinkedHashMap<>(Map.of(pipe, call.piped()));
    all.putAll(call.arguments());
    return all;
  }
}
