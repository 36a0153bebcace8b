package wick.flux.eval;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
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
import wick.flux.syntax.Position;
import wick.flux.value.Arithmetic;
import wick.flux.value.Comparison;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// Evaluates as much of a function as is the same for all rows of a table, and makes [Node]s of the
/// rest. So an expression compiles to a plain value, a node, or [Members].
///
/// What it cannot compile, or finds at fault, is left to the [Evaluator]. That then fails only if a
/// row reaches the fault.
final class RowCompiler {
  /// Keeps the nodes shallow, and a much-used variable from being evaluated without end.
  private static final int MOST_WEIGHT = 2_000;

  private final Evaluator evaluator;
  private final Effort effort;

  /// A record with compiled members.
  record Members(Map<String, @Nullable Object> byName) {}

  /// Stands for a value that must not be looked at.
  enum Unknown {
    VALUE
  }

  private static final class Uncompilable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Uncompilable() {
      super(null, null, false, false);
    }
  }

  RowCompiler(Evaluator evaluator) {
    this.evaluator = evaluator;
    this.effort = evaluator.run().effort();
  }

  /// The compiled result of a call, or [Unknown].
  @Nullable Object tryCall(Closure function, Map<String, @Nullable Object> arguments) {
    return attempt(() -> inline(function, arguments));
  }

  /// The compiled expression, or [Unknown].
  @Nullable Object tryExpression(Expr expr, Scope scope) {
    return attempt(() -> compile(expr, scope));
  }

  private @Nullable Object attempt(Supplier<@Nullable Object> work) {
    try {
      return effort.<@Nullable Object>evaluating(work);
    } catch (Uncompilable | UsageException _) {
      return Unknown.VALUE;
    }
  }

  private @Nullable Object inline(Closure function, Map<String, @Nullable Object> arguments) {
    return compile(function.lambda().result(), function.bind(arguments, this::compile));
  }

  private @Nullable Object compile(Expr expr, Scope scope) {
    try {
      effort.enter();
      effort.spend(1);
      Object compiled = compileParts(expr, scope);
      require(compiled != Unknown.VALUE);
      require(!(compiled instanceof Node node) || node.weight <= MOST_WEIGHT);
      return compiled;
    } finally {
      effort.leave();
    }
  }

  private @Nullable Object compileParts(Expr expr, Scope scope) {
    return switch (expr) {
      case Literal e -> e.value();
      case Name e -> evaluator.lookUp(e.name(), scope);
      case Template e -> operate(e, compileAll(scope, e.parts()), Evaluator::join);
      case ArrayOf e -> constants(compileAll(scope, e.elements()));
      case RecordOf e -> record(e, scope);
      case Member e -> {
        Object record = compile(e.record(), scope);
        yield record instanceof Members members
            ? members.byName().get(e.name())
            : Evaluator.member(record, e.name());
      }
      case Index e -> {
        List<@Nullable Object> parts = constants(compileAll(scope, List.of(e.array(), e.index())));
        yield Evaluator.element(parts.get(0), parts.get(1));
      }
      case Negate e -> unary(e, compile(e.operand(), scope), Arithmetic::negate);
      case Not e -> unary(e, compile(e.operand(), scope), Evaluator::not);
      case Exists e -> unary(e, compile(e.operand(), scope), value -> value != null);
      case Calculate e -> calculate(e, compile(e.left(), scope), compile(e.right(), scope));
      case Compare e -> compare(e, compile(e.left(), scope), compile(e.right(), scope));
      case Match e ->
          binary(e, compile(e.text(), scope), compile(e.pattern(), scope), Comparison::matches);
      case Logic e -> logic(e, scope);
      case Conditional e -> conditional(e, scope);
      case Invoke e -> invoke(e, scope);
      case DictionaryOf _, Lambda _ -> Unknown.VALUE;
    };
  }

  private List<@Nullable Object> compileAll(Scope scope, Collection<Expr> exprs) {
    List<@Nullable Object> compiled = new ArrayList<>();
    for (Expr expr : exprs) {
      compiled.add(compile(expr, scope));
    }
    return compiled;
  }

  private Object record(RecordOf literal, Scope scope) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    if (literal.base() != null) {
      Map<String, @Nullable Object> base = membersOf(compile(literal.base(), scope));
      require(base != null);
      members.putAll(requireNonNull(base));
    }
    literal.members().forEach((name, member) -> members.put(name, compile(member, scope)));
    effort.spend(members.size());
    return areConstant(members.values()) ? new FluxRecord(members) : new Members(members);
  }

  /// Those of a compiled record, or null for anything else.
  static @Nullable Map<String, @Nullable Object> membersOf(@Nullable Object compiled) {
    return compiled instanceof Members members
        ? members.byName()
        : compiled instanceof FluxRecord record ? record.members() : null;
  }

  private @Nullable Object calculate(Calculate e, @Nullable Object left, @Nullable Object right) {
    Object general = binary(e, left, right, e.operator()::apply);
    if (general instanceof Node node && node.type == FluxType.FLOAT) {
      return Nodes.floats(e.operator(), node(left), node(right));
    } else if (general instanceof Node node && node.type == FluxType.INT) {
      return Nodes.ints(e.at(), e.operator(), node(left), node(right));
    }
    return general;
  }

  private @Nullable Object compare(Compare e, @Nullable Object left, @Nullable Object right) {
    Object general = binary(e, left, right, e.operator()::apply);
    Set<FluxType> types =
        general instanceof Node ? EnumSet.of(node(left).type, node(right).type) : Set.of();
    if (types.isEmpty() || types.contains(FluxType.STRING) || types.contains(FluxType.UINT)) {
      return general;
    }
    return types.contains(FluxType.FLOAT)
        ? Nodes.compare(e.operator(), Nodes.toFloat(node(left)), Nodes.toFloat(node(right)))
        : Nodes.compare(e.operator(), node(left), node(right));
  }

  private @Nullable Object logic(Logic e, Scope scope) {
    Object left = compile(e.left(), scope);
    if (left instanceof Boolean known && known == e.decider()) {
      return left;
    }
    Object right = compile(e.right(), scope);
    Node node = Nodes.logic(e.decider(), node(left, FluxType.BOOL), node(right, FluxType.BOOL));
    return left instanceof Node || right instanceof Node ? node : node.value(0);
  }

  private @Nullable Object conditional(Conditional e, Scope scope) {
    Object test = compile(e.test(), scope);
    if (!(test instanceof Node)) {
      return compile(Boolean.TRUE.equals(FluxValues.truth(test)) ? e.then() : e.otherwise(), scope);
    }
    Object then = compile(e.then(), scope);
    Object otherwise = compile(e.otherwise(), scope);
    FluxType type = node(then != null ? then : otherwise).type;
    return Nodes.conditional(node(test, FluxType.BOOL), node(then, type), node(otherwise, type));
  }

  private @Nullable Object invoke(Invoke call, Scope scope) {
    if (!(compile(call.function(), scope) instanceof FluxFunction function)) {
      return Unknown.VALUE;
    }
    Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
    Evaluator.argumentsOf(call, function)
        .forEach((name, argument) -> arguments.put(name, compile(argument, scope)));
    return switch (function) {
      case Closure closure -> inline(closure, arguments);
      case Builtin builtin when builtin.definition().result() != null ->
          scalar(call.at(), builtin, arguments);
      default -> Unknown.VALUE;
    };
  }

  private @Nullable Object scalar(
      Position at, Builtin builtin, Map<String, @Nullable Object> arguments) {
    Builtins.Definition definition = builtin.definition();
    if (areConstant(arguments.values()) || arguments.containsValue(null)) {
      return builtin.call(arguments);
    }
    definition.signature().check(definition.name(), arguments.keySet());
    if (definition.onFloat() != null) {
      return Nodes.onFloat(definition.onFloat(), node(arguments.get("x"), FluxType.FLOAT));
    } else if (definition.name().equals("float")
        && arguments.get("v") instanceof Node number
        && (number.type == FluxType.INT || number.type == FluxType.FLOAT)) {
      return Nodes.toFloat(number);
    }
    List<String> names = List.copyOf(arguments.keySet());
    List<@Nullable Object> operands = new ArrayList<>(arguments.values());
    require(operands.stream().noneMatch(operand -> operand instanceof Members));
    return Nodes.boxed(
        requireNonNull(definition.result()),
        at,
        effort,
        operands,
        values -> {
          for (int index = 0; index < names.size(); index++) {
            arguments.put(names.get(index), values.get(index));
          }
          return builtin.apply(arguments);
        });
  }

  private @Nullable Object unary(
      Expr expr, @Nullable Object operand, UnaryOperator<@Nullable Object> operator) {
    return binary(expr, operand, null, (value, _) -> operator.apply(value));
  }

  private @Nullable Object binary(
      Expr expr,
      @Nullable Object left,
      @Nullable Object right,
      BinaryOperator<@Nullable Object> operator) {
    return operate(
        expr, Arrays.asList(left, right), values -> operator.apply(values.get(0), values.get(1)));
  }

  /// Tries the operation on samples of the operands' types, which shows the type of its result.
  private @Nullable Object operate(
      Expr expr,
      List<@Nullable Object> operands,
      Function<List<@Nullable Object>, @Nullable Object> operation) {
    List<@Nullable Object> samples = new ArrayList<>();
    for (Object operand : operands) {
      samples.add(operand instanceof Node node ? sampleOf(node.type) : operand);
    }
    Object result = effort.<@Nullable Object>made(operation.apply(constants(samples)));
    if (result == null || areConstant(operands)) {
      return result;
    }
    return Nodes.boxed(node(result).type, expr.at(), effort, operands, operation);
  }

  private static Object sampleOf(FluxType type) {
    return type == FluxType.FLOAT ? 1.0 : type == FluxType.STRING ? "" : type.ofBits(1);
  }

  private static Node node(@Nullable Object compiled) {
    FluxType type = typeOf(compiled);
    require(type != null);
    return node(compiled, requireNonNull(type));
  }

  /// A node, or a constant as one. It must be null or have the type.
  static Node node(@Nullable Object compiled, FluxType type) {
    require(compiled == null || typeOf(compiled) == type);
    return compiled instanceof Node node ? node : new Node.Slot(type, compiled);
  }

  /// Null if no column can hold it.
  static @Nullable FluxType typeOf(@Nullable Object compiled) {
    return compiled instanceof Node node ? node.type : FluxType.of(compiled);
  }

  private static List<@Nullable Object> constants(List<@Nullable Object> compiled) {
    require(areConstant(compiled));
    return compiled;
  }

  private static boolean areConstant(Collection<@Nullable Object> compiled) {
    return compiled.stream().noneMatch(each -> each instanceof Node || each instanceof Members);
  }

  private static void require(boolean compilable) {
    if (!compilable) {
      throw new Uncompilable();
    }
  }
}
