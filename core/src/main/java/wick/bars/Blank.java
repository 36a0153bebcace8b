package wick.bars;

import java.util.List;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Schema;

/// Columns that the input gives no way to compute, such as volume where there are no sizes.
public record Blank(List<Field> results) implements Aggregate {
  @Override
  public List<Field> state() {
    return List.of();
  }

  @Override
  public Folder folder() {
    return (_, _, _) -> {};
  }

  @Override
  public void merge(Batch state, int[] into, Batch parts, int[] from, int count) {}

  @Override
  public List<Column> finish(Batch state) {
    Batch nulls = Batch.empty(new Schema(results), new Dictionary());
    nulls.addNulls(state.rows());
    return results.stream().map(field -> nulls.column(field.name())).toList();
  }

  @Override
  public void fill(Batch bars, int from, int to, Fill fill, Batch earlier, int previous) {}
}
