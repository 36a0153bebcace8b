package wick.flux.library;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.TextColumn;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.Step;
import wick.flux.table.TableHead;
import wick.flux.value.FluxType;

/// Pivots any tables, in memory. Rows come out in the order in which their keys first came.
final class PivotGrid {
  private static final int ROW_BYTES = 150;
  private static final int CELL_BYTES = 12;

  private final Step.Pivot step;
  private final PivotColumns columns;
  private final Allowance.Hold hold;
  private final Map<List<@Nullable Object>, Integer> rowsByKey = new HashMap<>();
  private final Map<String, Batch> cellsByName = new HashMap<>();
  private final Batch keys;

  PivotGrid(Step.Pivot step, PivotColumns columns, Allowance.Hold hold) {
    this.step = step;
    this.columns = columns;
    this.hold = hold;
    this.keys = columns.rows().newBatch(0);
  }

  FluxTable of(List<FluxTable> tables) {
    for (FluxTable table : tables) {
      columns.check(table.head());
      for (Batch batch; (batch = table.next()) != null; ) {
        add(table.head(), batch);
      }
    }
    TableHead head = columns.head();
    List<Column> all = new ArrayList<>();
    for (String name : head.schema().names()) {
      Batch cells = cellsByName.get(name);
      all.add(cells == null ? keys.column(name) : grown(cells, keys.rows()));
    }
    return Tables.picked(
        head, new Batch(head.schema(), all, keys.rows()), Batch.allRows(keys.rows()));
  }

  private void add(TableHead head, Batch batch) {
    IntFunction<List<@Nullable Object>> rowKeys = Tables.tuples(head, batch, step.rowKey());
    IntFunction<List<@Nullable Object>> columnKeys = Tables.tuples(head, batch, step.columnKey());
    Batch ownKeys = columns.rows().adopt(head, batch);
    FluxType type = head.require(step.valueColumn());
    Column values = head.column(batch, step.valueColumn());
    hold.add(values instanceof TextColumn text ? text.bytes().length : 0);
    for (int row = 0; row < batch.rows(); row++) {
      List<@Nullable Object> rowKey = rowKeys.apply(row);
      rowKey.add(Tables.tie(batch, row));
      int at = rowsByKey.computeIfAbsent(rowKey, _ -> keys.rows());
      if (at == keys.rows()) {
        hold.add(ROW_BYTES + 2 * ownKeys.encodedBytes(row, row + 1));
        keys.append(ownKeys, row, row + 1);
      }
      Batch cells =
          cellsByName.computeIfAbsent(
              columns.add(columnKeys.apply(row), type),
              name -> TableHead.EMPTY.with(name, type).newBatch(0));
      grown(cells, at + 1).copy(values, row, row + 1, at);
    }
  }

  private Column grown(Batch cells, int rows) {
    if (rows > cells.rows()) {
      hold.add((long) CELL_BYTES * (rows - cells.rows()));
      cells.addNulls(rows - cells.rows());
    }
    return cells.column(0);
  }
}
