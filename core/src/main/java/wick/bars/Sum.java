package wick.bars;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Type;

/// The exact sum of one column, or of the products of two.
///
/// @param guard a column whose nulls leave their rows out too
record Sum(String name, List<String> factors, @Nullable String guard) implements OneColumn {
  @Override
  public Field result() {
    return new Field(name, Type.DECIMAL);
  }

  @Override
  public Folder folder() {
    ExactColumn left = new ExactColumn();
    ExactColumn right = new ExactColumn();
    return (all, runs, state) -> {
      left.load(guarded(all), all.rows());
      DecimalColumn sums = (DecimalColumn) state.column(name);
      if (factors.size() == 1) {
        left.sum(runs, sums);
      } else {
        right.load(all.column(factors.getLast()), all.rows());
        left.sumProducts(right, runs, sums);
      }
    };
  }

  private Column guarded(Batch rows) {
    Field factor = rows.schema().field(factors.getFirst());
    Column needed = guard == null ? null : rows.column(guard);
    if (needed == null || needed.nulls(rows.rows()) == 0) {
      return rows.column(factor.name());
    }
    Column copy =
        rows.project(Schema.of(factor)).select(Batch.allRows(rows.rows()), rows.rows()).column(0);
    for (int row = 0; row < rows.rows(); row++) {
      if (needed.isNull(row)) {
        copy.setNulls(row, row + 1);
      }
    }
    return copy;
  }

  @Override
  public void merge(Batch state, int[] into, Batch parts, int[] from, int count) {
    DecimalColumn sums = (DecimalColumn) state.column(name);
    DecimalColumn amounts = (DecimalColumn) parts.column(name);
    for (int i = 0; i < count; i++) {
      sums.add(into[i], amounts, from[i]);
    }
  }

  @Override
  public void fill(Batch bars, int from, int to, Fill fill, Batch earlier, int previous) {
    DecimalColumn sums = (DecimalColumn) bars.column(name);
    for (int row = from; row < to; row++) {
      sums.add(row, 0, 0);
    }
  }
}
