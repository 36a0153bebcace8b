package wick.bars;

import java.util.List;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Field;

/// An aggregate that gives one column, which is also its state unless it says otherwise.
interface OneColumn extends Aggregate {
  Field result();

  @Override
  default List<Field> state() {
    return results();
  }

  @Override
  default List<Field> results() {
    return List.of(result());
  }

  @Override
  default List<Column> finish(Batch state) {
    return List.of(state.column(result().name()));
  }

  @Override
  default void fill(Batch bars, int from, int to, Fill fill, Batch earlier, int previous) {
    String name = result().name();
    for (int row = from; fill == Fill.PREVIOUS && row < to; row++) {
      bars.column(name).copy(earlier.column(name), previous, previous + 1, row);
    }
  }

  /// A name for more state. No user can give it to a result.
  static String hidden(String name, String part) {
    return '\0' + part + name;
  }
}
