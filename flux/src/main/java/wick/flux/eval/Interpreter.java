package wick.flux.eval;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.UsageException;
import wick.flux.syntax.FluxException;
import wick.flux.syntax.Literals;
import wick.flux.syntax.Position;
import wick.flux.syntax.Program;
import wick.flux.syntax.Statement;
import wick.flux.table.TableStream;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxTime;

/// Runs a script's statements, and then its effects.
public final class Interpreter {
  private final FluxRun run;
  private final Evaluator evaluator;
  private Scope scope = Scope.EMPTY;

  private Interpreter(FluxRun run, Builtins builtins) {
    this.run = run;
    this.evaluator = new Evaluator(run, builtins);
  }

  /// Returns the results by name, none of which has been read yet.
  public static Map<String, TableStream> run(
      Program program, Builtins builtins, RunSettings settings) {
    check(program, builtins, settings);
    FluxRun run = new FluxRun(settings);
    Interpreter interpreter = new Interpreter(run, builtins);
    run.effort().evaluating(() -> interpreter.evaluate(program, settings.options()));
    return run.finish();
  }

  /// Refuses a script that has an unknown name or package, without running any of it.
  public static void check(Program program, Builtins builtins, RunSettings settings) {
    Scope names = Scope.EMPTY;
    for (String option : settings.options().keySet()) {
      names = names.with(option, null);
    }
    for (Program.Import imported : program.imports()) {
      if (builtins.packageAt(imported.path()).isEmpty()) {
        throw new FluxException(imported.at(), Absences.ofPackage(imported.path()));
      }
      names = names.with(imported.name(), imported);
    }
    new NameCheck(builtins, new FluxRun(settings).allowance()).check(inOrder(program), names);
  }

  /// Clients put `option task` after the script that uses it, so plain options go first.
  private static List<Statement> inOrder(Program program) {
    List<Statement> statements = new ArrayList<>(program.statements());
    statements.sort(
        Comparator.comparing(
            each -> !(each instanceof Statement.Option && Literals.valueOf(each.value()) != null)));
    return statements;
  }

  private Scope evaluate(Program program, Map<String, Object> options) {
    options.forEach((name, value) -> at(Position.START, () -> setOption(name, value)));
    for (Program.Import imported : program.imports()) {
      Map<String, @Nullable Object> members = new HashMap<>();
      evaluator
          .builtins()
          .packageAt(imported.path())
          .forEach((member, name) -> members.put(member, evaluator.builtin(name)));
      scope = scope.with(imported.name(), new FluxRecord(members));
    }
    for (Statement statement : inOrder(program)) {
      at(statement.value().at(), () -> execute(statement));
    }
    return scope;
  }

  private static void at(Position place, Runnable work) {
    try {
      work.run();
    } catch (UsageException e) {
      throw new FluxException(place, e);
    }
  }

  private void execute(Statement statement) {
    Object value = evaluator.evaluate(statement.value(), scope);
    switch (statement) {
      case Statement.Assignment assignment -> scope = scope.with(assignment.name(), value);
      case Statement.Option option -> setOption(option.name(), value);
      case Statement.Bare _ -> {
        if (value instanceof PlacedStream stream && !stream.builtin().equals("yield")) {
          boolean writes = stream.builtin().matches("to|.*\\.(to|wideTo)");
          run.addResult(writes ? "to" + run.resultCount() : "_result", stream);
        }
      }
    }
  }

  private void setOption(String name, @Nullable Object value) {
    if (name.equals("now")) {
      Object time = value instanceof FluxFunction function ? function.call(Map.of()) : value;
      if (!(time instanceof FluxTime now)) {
        throw new UsageException(
            "the option now gives no time", "write () => 2024-03-04T00:00:00Z");
      }
      run.setNow(now.nanos());
      return;
    }
    if (name.equals("location")) {
      run.setLocation(Locations.zoneOf(value));
    }
    scope = scope.with(name, value);
  }
}
