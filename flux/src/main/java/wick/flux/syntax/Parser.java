package wick.flux.syntax;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wick.data.Text;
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
import wick.flux.syntax.Token.Kind;
import wick.flux.value.Arithmetic;
import wick.flux.value.Comparison;
import wick.flux.value.FluxLimits;

/// Recursive descent, with a method for each level of precedence from the loosest.
final class Parser {
  private static final Map<String, Comparison> COMPARISONS =
      Map.of(
          "==", Comparison.EQUAL,
          "!=", Comparison.NOT_EQUAL,
          "<", Comparison.LESS,
          "<=", Comparison.LESS_OR_EQUAL,
          ">", Comparison.GREATER,
          ">=", Comparison.GREATER_OR_EQUAL);
  private static final List<Map<String, Arithmetic>> ARITHMETIC =
      List.of(
          Map.of("+", Arithmetic.ADD, "-", Arithmetic.SUBTRACT),
          Map.of("*", Arithmetic.MULTIPLY, "/", Arithmetic.DIVIDE, "%", Arithmetic.MODULO),
          Map.of("^", Arithmetic.POWER));

  private final Tokens in;
  private int depth;

  Parser(Tokens in) {
    this.in = in;
  }

  Program program() {
    if (in.peek().text().equals("package") && in.peek(1).kind() == Kind.NAME) {
      in.take();
      in.take();
    }
    List<Program.Import> imports = new ArrayList<>();
    List<Statement> statements = new ArrayList<>();
    Set<String> assigned = new HashSet<>();
    while (in.peek().kind() != Kind.END) {
      if (in.peek().is("import")) {
        imports.add(importOf(in.take().at()));
      } else if (in.accept("option")) {
        statements.add(option(assigned));
      } else {
        statements.add(statement(assigned));
      }
    }
    return new Program(imports, statements);
  }

  private Program.Import importOf(Position at) {
    String alias = in.peek().kind() == Kind.NAME ? in.take().text() : null;
    String path = in.plainString();
    return new Program.Import(
        at, requireNonNullElse(alias, path.substring(path.lastIndexOf('/') + 1)), path);
  }

  private Statement option(Set<String> assigned) {
    if (in.peek(1).is(".")) {
      throw new FluxException(in.peek().at(), "Wick's packages have no options", "remove this one");
    }
    String name = target(assigned);
    int from = in.peek().at().offset();
    Expr value = expression();
    return new Statement.Option(name, value, from, in.peek(-1).end());
  }

  private Statement statement(Set<String> assigned) {
    return in.peek(1).is("=")
        ? new Statement.Assignment(target(assigned), expression())
        : new Statement.Bare(expression());
  }

  private String target(Set<String> assigned) {
    Token name = in.name();
    in.expect("=");
    if (!assigned.add(name.text())) {
      throw new FluxException(
          name.at(), name.text() + " has a value already, which cannot change", "use a new name");
    }
    return name.text();
  }

  private Expr expression() {
    int outer = depth;
    Position at = deeper();
    Expr result;
    if (in.accept("if")) {
      Expr test = expression();
      in.expect("then");
      Expr then = expression();
      in.expect("else");
      result = new Conditional(at, test, then, expression());
    } else {
      result = logic(true);
    }
    depth = outer;
    return result;
  }

  /// Counts one more level of the tree, until the enclosing expression ends.
  private Position deeper() {
    if (++depth > FluxLimits.NESTING) {
      throw new FluxException(
          in.peek().at(),
          "this expression has more than " + FluxLimits.NESTING + " levels",
          "give some of its parts names");
    }
    return in.peek().at();
  }

  private Expr logic(boolean or) {
    List<Expr> operands = new ArrayList<>();
    do {
      int outer = depth;
      operands.add(or ? logic(false) : negation());
      depth = outer;
    } while (in.accept(or ? "or" : "and"));
    return balanced(or, operands);
  }

  /// A dashboard may list thousands of symbols with `or`, and the tree must stay shallow.
  private static Expr balanced(boolean or, List<Expr> operands) {
    int half = operands.size() / 2;
    if (half == 0) {
      return operands.getFirst();
    }
    Expr left = balanced(or, operands.subList(0, half));
    return new Logic(left.at(), or, left, balanced(or, operands.subList(half, operands.size())));
  }

  private Expr negation() {
    if (in.accept("not")) {
      return new Not(deeper(), negation());
    }
    return in.accept("exists") ? new Exists(deeper(), negation()) : comparison();
  }

  private Expr comparison() {
    Expr left = arithmetic(0);
    while (true) {
      Token sign = in.peek();
      Comparison comparison = COMPARISONS.get(sign.text());
      if (comparison == null && !sign.is("=~") && !sign.is("!~")) {
        return left;
      }
      Position at = deeper();
      in.take();
      Expr right = arithmetic(0);
      left =
          comparison != null
              ? new Compare(at, comparison, left, right)
              : new Match(at, left, right);
      left = sign.is("!~") ? new Not(at, left) : left;
    }
  }

  private Expr arithmetic(int level) {
    if (level == ARITHMETIC.size()) {
      return pipeline();
    }
    Expr left = arithmetic(level + 1);
    for (Arithmetic operator; (operator = ARITHMETIC.get(level).get(in.peek().text())) != null; ) {
      Position at = deeper();
      in.take();
      left = new Calculate(at, operator, left, arithmetic(level + 1));
    }
    return left;
  }

  private Expr pipeline() {
    Expr left = signed();
    while (in.accept("|>")) {
      Position at = deeper();
      if (!(postfix() instanceof Invoke call) || call.piped() != null) {
        throw new FluxException(at, "|> must lead to a call", "add brackets, as in |> last()");
      }
      left = new Invoke(at, call.function(), call.arguments(), left);
    }
    return left;
  }

  private Expr signed() {
    Position at = in.peek().at();
    if (!in.peek().is("-") && !in.peek().is("+")) {
      return postfix();
    }
    deeper();
    return in.take().is("-") ? new Negate(at, signed()) : signed();
  }

  private Expr postfix() {
    int outer = depth;
    Expr left = primary();
    while (true) {
      if (in.accept(".")) {
        left = new Member(left.at(), left, in.name().text());
      } else if (in.accept("(")) {
        left = new Invoke(left.at(), left, members(")"), null);
      } else if (in.accept("[")) {
        Expr index = expression();
        in.expect("]");
        left =
            index instanceof Literal(var _, String name)
                ? new Member(left.at(), left, name)
                : new Index(left.at(), left, index);
      } else {
        depth = outer;
        return left;
      }
      deeper();
    }
  }

  private Expr primary() {
    Position at = in.peek().at();
    if (in.peek().kind() == Kind.LITERAL) {
      return new Literal(at, in.take().value());
    } else if (in.peek().kind() == Kind.NAME) {
      return new Name(at, in.take().text());
    } else if (in.accept("\"")) {
      return string(at);
    } else if (in.accept("[")) {
      return arrayOrDictionary(at);
    } else if (in.accept("{")) {
      return record(at);
    } else if (!in.accept("(")) {
      throw in.expected("a value");
    } else if (in.peek().is(")")
        || in.peek(1).is(",")
        || in.peek(1).is("=")
        || (in.peek(1).is(")") && in.peek(2).is("=>"))) {
      return lambda(at);
    }
    Expr inner = expression();
    in.expect(")");
    return inner;
  }

  private Expr string(Position at) {
    List<Expr> parts = new ArrayList<>(List.of(new Literal(at, in.take().value())));
    while (in.accept("${")) {
      parts.add(expression());
      in.expect("}");
      parts.add(new Literal(at, in.take().value()));
    }
    in.expect("\"");
    return parts.size() == 1 ? parts.getFirst() : new Template(at, parts);
  }

  private Expr arrayOrDictionary(Position at) {
    List<Expr> keys = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    if (in.accept(":")) {
      in.expect("]");
      return new DictionaryOf(at, keys, values);
    }
    in.commaSeparated(
        "]",
        () -> {
          keys.add(expression());
          if (!values.isEmpty() || (keys.size() == 1 && in.peek().is(":"))) {
            in.expect(":");
            values.add(expression());
          }
        });
    return values.isEmpty() ? new ArrayOf(at, keys) : new DictionaryOf(at, keys, values);
  }

  private Expr record(Position at) {
    Expr base = null;
    if (beginsWith()) {
      base = primary();
      in.take();
    }
    return new RecordOf(at, base, members("}"));
  }

  private boolean beginsWith() {
    return in.peek().kind() == Kind.NAME && in.peek(1).text().equals("with");
  }

  /// The members of a record, or the arguments of a call.
  private Map<String, Expr> members(String close) {
    Map<String, Expr> members = new LinkedHashMap<>();
    in.commaSeparated(
        close,
        () -> {
          Position at = in.peek().at();
          boolean quoted = in.peek().is("\"");
          String name =
              quoted ? in.plainString() : in.peek().kind() == Kind.NAME ? in.take().text() : null;
          boolean shorthand = !quoted && (in.peek().is(",") || in.peek().is(close));
          if (name == null || (!shorthand && !in.accept(":"))) {
            throw in.peek().kind() == Kind.END
                ? in.expected(close)
                : new FluxException(at, "this value has no name", "write it as name: value");
          }
          if (members.put(name, shorthand ? new Name(at, name) : expression()) != null) {
            throw new FluxException(at, Text.quote(name) + " is given twice", "remove one");
          }
        });
    return members;
  }

  private Expr lambda(Position at) {
    Set<String> parameters = new LinkedHashSet<>();
    Map<String, Expr> defaults = new HashMap<>();
    List<String> piped = new ArrayList<>();
    in.commaSeparated(
        ")",
        () -> {
          Token name = in.name();
          if (in.accept("=")) {
            if (in.accept("<")) {
              in.expect("-");
              piped.add(name.text());
            } else {
              defaults.put(name.text(), expression());
            }
          }
          if (!parameters.add(name.text()) || piped.size() > 1) {
            throw new FluxException(name.at(), "a parameter or <- is given twice", "remove one");
          }
        });
    in.expect("=>");
    List<Statement> body = new ArrayList<>();
    Expr result = in.accept("{") ? block(body) : expression();
    String pipe = piped.isEmpty() ? null : piped.getFirst();
    return new Lambda(at, List.copyOf(parameters), defaults, pipe, body, result);
  }

  /// Adds the statements before `return` to `body`, and gives what is returned.
  private Expr block(List<Statement> body) {
    if (beginsWith() || in.peek(1).is(":")) {
      throw new FluxException(
          in.peek(-1).at(),
          "a brace after => starts a block",
          "put the record in brackets: ({...})");
    }
    Set<String> assigned = new HashSet<>();
    while (!in.accept("return")) {
      if (in.peek().is("}")) {
        throw in.expected("return");
      }
      body.add(statement(assigned));
    }
    Expr result = expression();
    in.expect("}");
    return result;
  }
}
