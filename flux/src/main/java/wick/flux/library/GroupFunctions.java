package wick.flux.library;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Text;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.FluxTable;
import wick.flux.table.Regrouping;
import wick.flux.table.Step;
import wick.flux.table.TableHead;
import wick.flux.table.TableStream;
import wick.flux.value.FluxType;

/// `group` and `union`, and `keys` and `columns`, which tell how tables are grouped.
public final class GroupFunctions {
  private GroupFunctions() {}

  public static void register(Builtins builtins) {
    builtins.define("group", "<-tables, columns?, mode?", GroupFunctions::group);
    builtins.define("union", "tables", GroupFunctions::union);
    builtins.define("keys", "<-tables, column?", args -> names(args, head -> head.key().keySet()));
    builtins.define("columns", "<-tables, column?", args -> names(args, TableHead::names));
  }

  private static TableStream group(Args args) {
    TableStream input = args.input();
    Step.Group step =
        new Step.Group(
            args.strings("columns", List.of()),
            args.choice("mode", "by", "except").equals("except"));
    return args.run()
        .offer(
            input,
            step,
            () ->
                Regrouping.spilling(
                    args.run().allowance(),
                    all -> input.forEach(table -> regroup(table, step, all))));
  }

  private static void regroup(FluxTable table, Step.Group step, Regrouping all) {
    TableHead head = table.head();
    List<String> wanted =
        head.names().stream()
            .filter(name -> step.columns().contains(name) != step.except())
            .toList();
    Map<String, @Nullable Object> key = new HashMap<>(head.key());
    key.keySet().retainAll(wanted);
    FluxTable rekeyed = table.as(new TableHead(head.columns(), key, head.hasTies()));
    List<String> varying = wanted.stream().filter(name -> !head.isKey(name)).toList();
    if (varying.isEmpty()) {
      all.add(rekeyed);
      return;
    }
    for (Batch batch; (batch = rekeyed.next()) != null; ) {
      all.addSplit(rekeyed.head(), batch, varying);
    }
  }

  private static TableStream union(Args args) {
    List<TableStream> inputs = args.array("tables", TableStream.class, "streams of tables");
    if (inputs.size() < 2) {
      throw args.wrong("tables", "has " + Text.count(inputs.size(), "stream"), "give two or more");
    }
    return Bounded.covering(
        Regrouping.spilling(args.run().allowance(), all -> inputs.forEach(all::addAll)), inputs);
  }

  private static TableStream names(Args args, Function<TableHead, Collection<String>> namesOf) {
    String column = args.string("column", Tables.VALUE);
    return args.input()
        .eachTable(table -> {
          Tables.requireOutsideKey(table.head(), column);
          return FluxTable.ofRows(
              table.head().keyOnly().with(column, FluxType.STRING),
              namesOf.apply(table.head()).stream().map(name -> Map.of(column, name)).toList());
        });
  }
}
