package wick.query;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import wick.data.Batch;

/// Narrows a selection of a batch's rows. It may keep state, so each thread has its own.
@FunctionalInterface
public interface RowTest {
  /// Keeps those of the first `count` of `rows` that pass, in order, and returns how many.
  int narrow(Batch batch, int[] rows, int count);

  /// A test that asks about one row at a time.
  static RowTest of(Function<Batch, IntPredicate> test) {
    return (batch, rows, count) -> {
      IntPredicate passes = test.apply(batch);
      int kept = 0;
      for (int i = 0; i < count; i++) {
        rows[kept] = rows[i];
        kept += passes.test(rows[i]) ? 1 : 0;
      }
      return kept;
    };
  }

  /// Marks the rows that pass every test.
  static boolean[] mark(Batch batch, List<RowTest> tests) {
    int[] rows = Batch.allRows(batch.rows());
    boolean[] marked = new boolean[rows.length];
    for (int at = narrow(batch, rows, tests) - 1; at >= 0; at--) {
      marked[rows[at]] = true;
    }
    return marked;
  }

  private static int narrow(Batch batch, int[] rows, List<RowTest> tests) {
    int count = rows.length;
    for (RowTest test : tests) {
      count = test.narrow(batch, rows, count);
    }
    return count;
  }

  /// The rows that pass every test: the batch itself if all do, else a copy.
  static Batch filter(Batch batch, List<RowTest> tests) {
    if (tests.isEmpty()) {
      return batch;
    }
    int[] rows = Batch.allRows(batch.rows());
    int count = narrow(batch, rows, tests);
    return count == rows.length ? batch : batch.select(rows, count);
  }
}
