package wick.query;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Set;
import wick.bars.BarBuilder;
import wick.bars.Statistic;
import wick.bars.WindowRule;
import wick.data.Schema;
import wick.data.Text;
import wick.data.UsageException;

/// How a source's rows become the bars of a query whose columns are resolved.
///
/// @param shown the result's columns
record BarPlan(BarInputs inputs, WindowRule rule, Schema shown) {
  static BarPlan of(QuerySource source, Query query) {
    BarRequest request = requireNonNull(query.bars());
    BarInputs inputs = BarInputs.choose(source, request);
    Schema all = BarTarget.schema(query.by(), inputs, source);
    for (Statistic statistic : request.statistics()) {
      if (Collections.frequency(all.names(), statistic.name()) > 1
          || statistic.name().equals(BarBuilder.KEY)
          || statistic.name().contains("\0")) {
        throw new UsageException(
            "a result cannot be called " + Text.quote(statistic.name()),
            "give it a name that no other column has");
      }
    }
    if (Set.copyOf(all.names()).size() < all.size()
        || !Collections.disjoint(query.by(), inputs.columns())) {
      throw new UsageException(
          "--by cannot take a price, a size or a column that bars have", "group by other columns");
    }
    Schema shown =
        query.columns().isEmpty()
            ? all
            : all.project(
                query.columns().stream()
                    .map(typed -> QuerySource.find(all, typed, "--columns"))
                    .distinct()
                    .toList());
    return new BarPlan(inputs, query.windows(), shown);
  }
}
