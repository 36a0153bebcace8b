package wick.bars;

import java.util.List;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Field;

/// Some columns of a bar: how rows fold into them, and how partial bars merge. Immutable.
///
/// A partial bar is a row of a batch that has the [#state] columns, which start as null.
public interface Aggregate {
  List<Field> state();

  List<Field> results();

  /// Folds rows into partial bars. It may keep working arrays, so each thread has its own.
  interface Folder {
    void fold(Batch rows, Runs runs, Batch state);
  }

  Folder folder();

  /// Merges row `from[i]` of `parts` into row `into[i]` of `state`, for each of the first `count`.
  /// The two may be one batch.
  void merge(Batch state, int[] into, Batch parts, int[] from, int count);

  /// The [#results] columns of whole bars.
  List<Column> finish(Batch state);

  /// Writes rows `[from, to)` of `bars`, which are null, as bars with no ticks.
  ///
  /// @param previous the row of `earlier` that holds the last bar with ticks
  void fill(Batch bars, int from, int to, Fill fill, Batch earlier, int previous);
}
