package wick.flux.library;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.table.FluxColumn;
import wick.flux.table.Regrouping;
import wick.flux.table.TableHead;
import wick.flux.value.FluxLimits;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// The columns of one table that `pivot` makes, in the order in which their keys come.
final class PivotColumns {
  private final TableHead rows;
  private final Map<String, FluxType> added = new LinkedHashMap<>();

  /// `rows` has the group key and the row key.
  PivotColumns(TableHead rows) {
    this.rows = rows;
  }

  TableHead rows() {
    return rows;
  }

  /// Adds the column for a column key's values if it is new, and returns its name.
  String add(List<@Nullable Object> key, FluxType type) {
    String name =
        key.stream()
            .map(part -> part == null ? "null" : FluxValues.text(part))
            .collect(joining("_"));
    FluxType known = added.putIfAbsent(name, type);
    if (known != null && known != type) {
      throw Regrouping.collision(name, known, type);
    } else if (rows.has(name) || name.equals(TableHead.TIE.name())) {
      throw new UsageException(
          "pivot would make a second column " + Text.quote(name), "rename or drop the first");
    } else if (added.size() > FluxLimits.PIVOTED_COLUMNS) {
      throw new UsageException(
          Text.format("pivot would make more than %,d columns", FluxLimits.PIVOTED_COLUMNS),
          "give a columnKey that has fewer values");
    }
    return name;
  }

  /// Refuses a table whose row key has other types than the first's.
  void check(TableHead head) {
    for (FluxColumn column : rows.columns()) {
      if (head.require(column.name()) != column.type()) {
        throw Regrouping.collision(column.name(), column.type(), head.require(column.name()));
      }
    }
  }

  TableHead head() {
    List<FluxColumn> all = new ArrayList<>(rows.columns());
    added.forEach((name, type) -> all.add(new FluxColumn(name, type)));
    return new TableHead(all, rows.key(), rows.hasTies());
  }
}
