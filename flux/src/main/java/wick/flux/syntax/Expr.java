package wick.flux.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.flux.value.Arithmetic;
import wick.flux.value.Comparison;

/// An expression.
public sealed interface Expr {
  Position at();

  record Literal(Position at, Object value) implements Expr {}

  record Name(Position at, String name) implements Expr {}

  /// A string with `${}` in it.
  record Template(Position at, List<Expr> parts) implements Expr {}

  record ArrayOf(Position at, List<Expr> elements) implements Expr {}

  record DictionaryOf(Position at, List<Expr> keys, List<Expr> values) implements Expr {}

  /// `{base with a: 1}`.
  record RecordOf(Position at, @Nullable Expr base, Map<String, Expr> members) implements Expr {}

  /// `r.a` and `r["a"]`.
  record Member(Position at, Expr record, String name) implements Expr {}

  record Index(Position at, Expr array, Expr index) implements Expr {}

  record Negate(Position at, Expr operand) implements Expr {}

  record Not(Position at, Expr operand) implements Expr {}

  record Exists(Position at, Expr operand) implements Expr {}

  record Calculate(Position at, Arithmetic operator, Expr left, Expr right) implements Expr {}

  record Compare(Position at, Comparison operator, Expr left, Expr right) implements Expr {}

  /// `=~`. The parser makes `!~` the [Not] of this.
  record Match(Position at, Expr text, Expr pattern) implements Expr {}

  /// `or`, which either side decides by being true, or `and`, which either does by being false.
  record Logic(Position at, boolean decider, Expr left, Expr right) implements Expr {}

  record Conditional(Position at, Expr test, Expr then, Expr otherwise) implements Expr {}

  /// `piped |> function(arguments)`.
  record Invoke(Position at, Expr function, Map<String, Expr> arguments, @Nullable Expr piped)
      implements Expr {}

  /// A function. The statements of `body` come before its `return`.
  record Lambda(
      Position at,
      List<String> parameters,
      Map<String, Expr> defaults,
      @Nullable String pipeParameter,
      List<Statement> body,
      Expr result)
      implements Expr {}
}
