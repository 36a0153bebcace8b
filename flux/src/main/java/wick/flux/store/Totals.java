package wick.flux.store;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import wick.data.Batch;
import wick.data.DecimalColumn;
import wick.data.Names;
import wick.flux.table.FluxTable;
import wick.flux.table.TableHead;

/// The exact counts and sums of one group, from the [parts][Folding#parts] of its series.
final class Totals {
  /// About what a window takes.
  static final long BYTES = 100;

  private final TableHead head;
  private final Fold fold;
  private final Batch sums;
  private final SortedMap<Long, Integer> rowsByStart = new TreeMap<>();

  Totals(TableHead head, Fold fold, Batch template) {
    this.head = head;
    this.fold = fold;
    this.sums = template.emptyCopy();
  }

  /// Returns how many windows are new.
  int add(Batch parts) {
    int had = sums.rows();
    long[] starts = parts.longs(Names.TIME);
    for (int row = 0; row < parts.rows(); row++) {
      Integer into = rowsByStart.putIfAbsent(starts[row], sums.rows());
      if (into == null) {
        sums.append(parts, row, row + 1);
        continue;
      }
      sums.longs(Folding.COUNT.name())[into] += parts.longs(Folding.COUNT.name())[row];
      if (sums.column(Folding.VALUE) instanceof DecimalColumn values) {
        values.add(into, (DecimalColumn) parts.column(Folding.VALUE), row);
      } else {
        sums.longs(Folding.VALUE)[into] += parts.longs(Folding.VALUE)[row];
      }
    }
    return sums.rows() - had;
  }

  FluxTable table() {
    int[] order = rowsByStart.values().stream().mapToInt(row -> row).toArray();
    return FluxTable.of(
        head, List.of(Folding.finish(fold, sums.select(order, order.length), head)));
  }
}
