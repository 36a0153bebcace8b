package wick.flux.library;

import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.TableStream;
import wick.flux.value.FluxDuration;

/// `yield`, and the constants that need no import.
public final class Results {
  private Results() {}

  public static void register(Builtins builtins) {
    builtins.constant("true", true);
    builtins.constant("false", false);
    builtins.constant("inf", FluxDuration.INFINITE);
    builtins.define("yield", "<-tables, name?", Results::yieldResult);
  }

  private static TableStream yieldResult(Args args) {
    args.run().addResult(args.string("name", "_result"), args.input());
    return args.input();
  }
}
