package wick.flux.syntax;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import wick.flux.value.Arithmetic;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxValues;

/// Values that a script spells out, which can be read and written without running it.
public final class Literals {
  private Literals() {}

  /// The value of a literal or of a record of them, or null for any other expression.
  public static @Nullable Object valueOf(Expr expr) {
    return switch (expr) {
      case Expr.Literal literal -> literal.value();
      case Expr.Negate(var _, Expr.Literal(var _, Object value))
          when value instanceof Number || value instanceof FluxDuration ->
          Arithmetic.negate(value);
      case Expr.RecordOf record when record.base() == null -> {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        record.members().forEach((name, member) -> members.put(name, valueOf(member)));
        yield members.containsValue(null) ? null : new FluxRecord(members);
      }
      default -> null;
    };
  }

  /// Spells what [#valueOf] gives.
  public static String sourceOf(Object value) {
    return switch (value) {
      case String text ->
          '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("${", "\\${") + '"';
      case Double number when number == Math.rint(number) -> FluxValues.text(number) + ".0";
      case com.google.re2j.Pattern regex -> "/" + regex.pattern().replace("/", "\\/") + "/";
      case FluxRecord record -> {
        StringJoiner members = new StringJoiner(", ", "{", "}");
        record
            .members()
            .forEach((name, member) ->
                members.add(
                    (Lexer.isName(name) ? name : sourceOf(name))
                        + ": "
                        + sourceOf(requireNonNull(member))));
        yield members.toString();
      }
      default -> FluxValues.text(value);
    };
  }
}
