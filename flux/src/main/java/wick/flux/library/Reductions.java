package wick.flux.library;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.flux.eval.Args;
import wick.flux.eval.Builtins;
import wick.flux.table.Allowance;
import wick.flux.table.Step;
import wick.flux.table.TableStream;
import wick.flux.value.FluxValues;

/// The selectors and the aggregates.
public final class Reductions {
  private static final String ESTIMATE = "estimate_tdigest";

  private static final Map<String, Reduction.Kind> KINDS =
      Map.of(
          "first",
          Selector.FIRST,
          "last",
          Selector.LAST,
          "min",
          Selector.MIN,
          "max",
          Selector.MAX,
          "sum",
          ExactSum::sum,
          "mean",
          ExactSum::mean,
          "count",
          Summaries::count,
          "spread",
          Summaries::spread,
          "stddev",
          Summaries.deviation(true),
          "median",
          Quantile.kind(0.5, true));

  private Reductions() {}

  public static void register(Builtins builtins) {
    for (String name : List.of("first", "last", "min", "max", "sum", "mean", "count", "spread")) {
      builtins.define(name, "<-tables, column?", args -> offered(args, name));
    }
    builtins.define(
        "stddev",
        "<-tables, column?, mode?",
        args ->
            reduced(
                args,
                Summaries.deviation(args.choice("mode", "sample", "population").equals("sample"))));
    builtins.define(
        "median", "<-tables, column?, method?, compression?", args -> quantile(args, 0.5));
    builtins.define(
        "quantile",
        "<-tables, q, column?, method?, compression?",
        args -> quantile(args, args.number("q")));
  }

  /// What a builtin does when it is given only a column, or null if it is not one of these.
  static Reduction.@Nullable Kind named(String name) {
    return KINDS.get(name);
  }

  private static TableStream offered(Args args, String name) {
    Step step = new Step.Aggregate(name, args.string("column", Tables.VALUE));
    return args.run().offer(args.input(), step, () -> reduced(args, requireNonNull(named(name))));
  }

  private static TableStream reduced(Args args, Reduction.Kind kind) {
    String column = args.string("column", Tables.VALUE);
    return Tables.holding(
        args.run().allowance(),
        args.input(),
        (table, hold) -> kind.of(table.head(), column, hold).of(table));
  }

  private static TableStream quantile(Args args, double fraction) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw args.wrong("q", "is " + FluxValues.text(fraction), "give a float from 0.0 to 1.0");
    }
    String method = args.choice("method", ESTIMATE, "exact_mean", "exact_selector");
    if (!method.equals("exact_selector")) {
      return reduced(args, Quantile.kind(fraction, method.equals(ESTIMATE)));
    }
    String column = args.string("column", Tables.VALUE);
    Allowance allowance = args.run().allowance();
    return Tables.holding(
        allowance,
        args.input(),
        (table, hold) -> Quantile.select(table, column, fraction, allowance, hold));
  }
}
