package wick.query;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Set;
import wick.bars.Session;
import wick.bars.WindowRule;
import wick.data.Schema;
import wick.data.UsageException;

/// How a source's rows become the bars of a query whose columns are resolved.
///
/// @param shown the result's columns
record BarPlan(BarInputs inputs, WindowRule rule, Schema shown) {
  static BarPlan of(QuerySource source, Query query) {
    BarRequest request = requireNonNull(query.bars());
    BarInputs inputs = BarInputs.choose(source, request);
    Schema all = BarTarget.schema(query.by(), inputs, source.symbols());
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
    Session session = query.selection().session();
    WindowRule rule =
        session == null
            ? WindowRule.of(request.every(), query.zone(), request.offsetNanos())
            : session.windows(request.every());
    return new BarPlan(inputs, rule, shown);
  }
}
