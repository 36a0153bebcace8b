package wick.flux.library;

import static java.util.Objects.requireNonNullElse;

import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.eval.RowConditions;
import wick.flux.eval.RowFilter;
import wick.flux.eval.RowMapper;
import wick.flux.eval.RowReducer;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.Regrouping;
import wick.flux.table.RowCondition;
import wick.flux.table.Step;
import wick.flux.table.TableStream;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxRecord;

/// The builtins that apply a script's function to each row.
public final class RowFunctions {
  private RowFunctions() {}

  public static void register(Builtins builtins) {
    builtins.define("filter", "<-tables, fn, onEmpty?", RowFunctions::filter);
    builtins.define("map", "<-tables, fn", RowFunctions::map);
    builtins.define("reduce", "<-tables, fn, identity", RowFunctions::reduce);
  }

  private static TableStream filter(Args args) {
    TableStream input = args.input();
    FluxFunction fn = args.function("fn");
    boolean keepsEmpty = args.choice("onEmpty", "drop", "keep").equals("keep");
    boolean isDone = true;
    for (RowCondition part : RowConditions.partsOf(fn)) {
      TableStream narrower =
          part != null && args.run().pushesDown()
              ? input.absorb(new Step.Filter(part, keepsEmpty))
              : null;
      input = requireNonNullElse(narrower, input);
      isDone &= narrower != null;
    }
    return isDone
        ? input
        : input.eachTable(table -> {
          FluxTable kept = RowFilter.apply(fn, table);
          return keepsEmpty || !kept.isEmpty() ? kept : null;
        });
  }

  private static TableStream map(Args args) {
    FluxFunction fn = args.function("fn");
    Allowance allowance = args.run().allowance();
    return Regrouping.whereNeeded(
        allowance,
        args.input().eachTable(table -> table.isEmpty() ? null : table),
        table -> new RowMapper(fn, table, allowance).mapInPlace(),
        (table, groups) -> new RowMapper(fn, table, allowance).mapInto(groups));
  }

  private static TableStream reduce(Args args) {
    FluxFunction fn = args.function("fn");
    FluxRecord identity = args.record("identity");
    return Regrouping.whereNeeded(
        args.run().allowance(),
        args.input(),
        table ->
            identity.members().keySet().stream().anyMatch(table.head()::isKey)
                ? null
                : RowReducer.apply(fn, identity, table),
        (table, groups) -> groups.add(RowReducer.apply(fn, identity, table)));
  }
}
