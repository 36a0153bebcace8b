package wick.flux;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.flux.eval.Interpreter;
import wick.flux.eval.RunSettings;
import wick.flux.syntax.FluxException;
import wick.flux.syntax.Literals;
import wick.flux.syntax.Program;
import wick.flux.syntax.Statement;
import wick.flux.table.TableStream;
import wick.flux.value.FluxRecord;

/// A parsed script, which any thread may run any number of times.
///
/// Every fault of a script is a [FluxException], with its line and column.
public final class Flux {
  private final String source;
  private final Program program;

  private Flux(String source) {
    this.source = source;
    this.program = Program.parse(source);
  }

  public static Flux parse(String source) {
    return new Flux(source);
  }

  public String source() {
    return source;
  }

  /// Refuses a script that names what does not exist, without running it.
  public void checkNames() {
    Interpreter.check(program, StandardLibrary.BUILTINS, RunSettings.at(0));
  }

  /// Evaluates the script and carries out its effects, such as `to()`. Returns its results by name
  /// and in order. They are lazy: reading them, as [AnnotatedCsv] does, is most of the work, and
  /// must be done by one thread within the run's time limit.
  public Map<String, TableStream> run(RunSettings settings) {
    return Interpreter.run(program, StandardLibrary.BUILTINS, settings);
  }

  /// The record of `option task`, or null if there is none. Nothing is run to read it.
  public @Nullable FluxRecord taskOption() {
    Statement.Option option = findTaskOption();
    if (option == null) {
      return null;
    } else if (Literals.valueOf(option.value()) instanceof FluxRecord record) {
      return record;
    }
    throw new FluxException(
        option.value().at(),
        "the option task is not a record of plain values",
        "write it as in option task = {name: \"bars\", every: 1m}");
  }

  /// The script with this as its `option task`, and all else as it was written.
  public Flux withTaskOption(FluxRecord task) {
    Statement.Option option = findTaskOption();
    String value = Literals.sourceOf(task);
    return parse(
        option == null
            ? source + "\n\noption task = " + value + "\n"
            : source.substring(0, option.from()) + value + source.substring(option.to()));
  }

  private Statement.@Nullable Option findTaskOption() {
    for (Statement statement : program.statements()) {
      if (statement instanceof Statement.Option option && option.name().equals("task")) {
        return option;
      }
    }
    return null;
  }
}
