package wick.flux.eval;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.table.FluxColumn;
import wick.flux.table.TableHead;
import wick.flux.value.FluxFunction;
import wick.flux.value.FluxRecord;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// A script's function of the row `r`, for one table. It is compiled if it can be.
final class RowFunction {
  private final FluxFunction function;
  private final TableHead head;
  private final List<Node.Cell> cells = new ArrayList<>();

  RowFunction(FluxFunction function, TableHead head) {
    this.function = function;
    this.head = head;
  }

  /// What [RowCompiler] makes of the function, given these arguments besides `r`.
  @Nullable Object compile(Map<String, Object> others) {
    if (!(function instanceof Closure closure)) {
      return RowCompiler.Unknown.VALUE;
    }
    Map<String, @Nullable Object> row = new HashMap<>(head.key());
    for (FluxColumn column : head.columns()) {
      if (!head.isKey(column.name())) {
        cells.add(new Node.Cell(column.type(), cells.size()));
        row.put(column.name(), cells.getLast());
      }
    }
    Map<String, @Nullable Object> arguments = new HashMap<>(others);
    arguments.put("r", new RowCompiler.Members(row));
    return new RowCompiler(closure.evaluator()).tryCall(closure, arguments);
  }

  /// Points the compiled nodes at a batch.
  void moveTo(Batch batch) {
    for (Node.Cell cell : cells) {
      cell.moveTo(batch);
    }
  }

  /// Evaluates the function for one row, the slow way.
  @Nullable Object call(Batch batch, int row) {
    return function.call(Map.of("r", head.record(batch, row)));
  }

  static FluxRecord asRecord(@Nullable Object result) {
    if (result instanceof FluxRecord record) {
      return record;
    }
    throw new UsageException(
        "fn gives " + FluxValues.describe(result), "give a record, as in (r) => ({r with a: 1})");
  }

  /// The type of the column for a member that is not null.
  static FluxType columnType(String name, Object value) {
    FluxType type = FluxType.of(value);
    if (type == null) {
      throw new UsageException(
          "column " + Text.quote(name) + " cannot hold " + FluxValues.describe(value),
          "give a number, a string, a bool or a time");
    }
    return type;
  }
}
