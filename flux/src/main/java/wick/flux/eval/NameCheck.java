package wick.flux.eval;

import java.util.Collection;
import java.util.List;
import java.util.Set;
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
import wick.flux.syntax.FluxException;
import wick.flux.syntax.Program;
import wick.flux.syntax.Statement;
import wick.flux.table.Allowance;
import wick.flux.value.FluxLimits;

/// Finds unknown names before anything runs, even in a function that no row would reach.
final class NameCheck {
  private final Builtins builtins;
  private final Allowance allowance;
  private int depth;

  NameCheck(Builtins builtins, Allowance allowance) {
    this.builtins = builtins;
    this.allowance = allowance;
  }

  /// A name in `scope` whose value is an [Program.Import] stands for that package.
  Scope check(List<Statement> statements, Scope scope) {
    Scope inner = scope;
    for (Statement statement : statements) {
      check(statement.value(), inner);
      inner =
          switch (statement) {
            case Statement.Assignment assignment -> inner.with(assignment.name(), null);
            case Statement.Option option -> inner.with(option.name(), null);
            case Statement.Bare _ -> inner;
          };
    }
    return inner;
  }

  private void check(@Nullable Expr expr, Scope scope) {
    if (expr == null) {
      return;
    }
    try {
      if (++depth > FluxLimits.DEPTH) {
        throw new UsageException("this expression is too deep", "give some of its parts names");
      }
      allowance.checkpoint();
      checkParts(expr, scope);
      depth--;
    } catch (UsageException e) {
      throw new FluxException(expr.at(), e);
    }
  }

  private void checkParts(Expr expr, Scope scope) {
    switch (expr) {
      case Literal _ -> {}
      case Name e -> checkName(e.name(), scope);
      case Template e -> checkAll(e.parts(), scope);
      case ArrayOf e -> checkAll(e.elements(), scope);
      case DictionaryOf e -> {
        checkAll(e.keys(), scope);
        checkAll(e.values(), scope);
      }
      case RecordOf e -> {
        check(e.base(), scope);
        checkAll(e.members().values(), scope);
      }
      case Member e -> checkMember(e, scope);
      case Index e -> checkAll(List.of(e.array(), e.index()), scope);
      case Negate e -> check(e.operand(), scope);
      case Not e -> check(e.operand(), scope);
      case Exists e -> check(e.operand(), scope);
      case Calculate e -> checkAll(List.of(e.left(), e.right()), scope);
      case Compare e -> checkAll(List.of(e.left(), e.right()), scope);
      case Match e -> checkAll(List.of(e.text(), e.pattern()), scope);
      case Logic e -> checkAll(List.of(e.left(), e.right()), scope);
      case Conditional e -> checkAll(List.of(e.test(), e.then(), e.otherwise()), scope);
      case Invoke e -> {
        check(e.piped(), scope);
        check(e.function(), scope);
        checkAll(e.arguments().values(), scope);
      }
      case Lambda e -> {
        checkAll(e.defaults().values(), scope);
        Scope inner = scope;
        for (String parameter : e.parameters()) {
          inner = inner.with(parameter, null);
        }
        check(e.result(), check(e.body(), inner));
      }
    }
  }

  private void checkAll(Collection<Expr> exprs, Scope scope) {
    for (Expr expr : exprs) {
      check(expr, scope);
    }
  }

  private void checkName(String name, Scope scope) {
    if (builtins.find(name) == null && scope.find(name) == null) {
      throw Absences.ofName(name, scope.names(), builtins);
    }
  }

  private void checkMember(Member member, Scope scope) {
    check(member.record(), scope);
    if (member.record() instanceof Name owner
        && scope.find(owner.name()) instanceof Scope(var _, Program.Import imported, var _)) {
      Set<String> known = builtins.packageAt(imported.path()).keySet();
      if (!known.contains(member.name())) {
        throw Absences.ofMember(imported.path(), member.name(), known);
      }
    }
  }
}
