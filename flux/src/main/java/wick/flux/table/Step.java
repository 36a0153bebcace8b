package wick.flux.table;

import java.util.List;
import wick.data.Zone;
import wick.flux.value.FluxDuration;

/// What a builtin is about to do, as it offers it to [TableStream#absorb].
public sealed interface Step {
  /// From `start` up to, and not including, `stop`.
  record Range(long start, long stop) implements Step {}

  record Filter(RowCondition condition, boolean keepsEmpty) implements Step {}

  /// By these columns, or by all but these.
  record Group(List<String> columns, boolean except) implements Step {}

  record Pivot(List<String> rowKey, List<String> columnKey, String valueColumn) implements Step {}

  /// A selector or aggregate over each whole table, by its builtin's name.
  record Aggregate(String function, String column) implements Step {}

  /// `function` is the name of a builtin.
  record AggregateWindow(
      FluxDuration every,
      FluxDuration period,
      FluxDuration offset,
      Zone location,
      String function,
      String column,
      String timeSrc,
      String timeDst,
      boolean createEmpty)
      implements Step {}

  record Keep(List<String> columns) implements Step {}

  record Drop(List<String> columns) implements Step {}
}
