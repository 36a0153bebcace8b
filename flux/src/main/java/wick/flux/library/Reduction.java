package wick.flux.library;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.flux.table.Allowance;
import wick.flux.table.FluxTable;
import wick.flux.table.TableHead;
import wick.flux.value.FluxType;
import wick.flux.value.Uint;

/// A selector or an aggregate, made ready for one table: it makes a row of all the table's rows, or
/// of each window's.
///
/// @param head that of the result, which has no ties, so that several results pivot into one row
record Reduction(TableHead head, Supplier<Tally> tallies) {
  /// A function such as `mean`.
  interface Kind {
    Reduction of(TableHead input, String column, Allowance.Hold hold);
  }

  /// What is known of the rows so far.
  interface Tally {
    void add(Batch batch, int from, int to);

    /// False for a selector that has found nothing.
    default boolean hasRow() {
      return true;
    }

    /// Fills in a row that is null.
    void write(Batch out, int row);
  }

  /// The same, for an aggregate's one column.
  interface Summary {
    void add(Column cells, int from, int to);

    @Nullable Object result();
  }

  /// Gives the key and one value.
  static Reduction aggregate(
      TableHead input, String column, FluxType result, Supplier<Summary> summaries) {
    input.require(column);
    Tables.requireOutsideKey(input, column);
    return new Reduction(
        input.keyOnly().with(column, result),
        () ->
            new Tally() {
              private final Summary summary = summaries.get();

              @Override
              public void add(Batch batch, int from, int to) {
                summary.add(batch.column(column), from, to);
              }

              @Override
              public void write(Batch out, int row) {
                result.set(out.column(column), row, summary.result());
              }
            });
  }

  FluxTable of(FluxTable table) {
    Tally tally = tallies.get();
    for (Batch batch; (batch = table.next()) != null; ) {
      tally.add(batch, 0, batch.rows());
    }
    Batch out = head.newBatch(1);
    tally.write(out, 0);
    return FluxTable.of(head, tally.hasRow() ? List.of(out) : List.of());
  }

  /// A cell of a column of numbers, which is NaN for null.
  static double number(FluxType type, Column cells, int row) {
    if (cells instanceof DoubleColumn doubles) {
      return doubles.values()[row];
    }
    long bits = ((LongColumn) cells).values()[row];
    return bits == LongColumn.NULL
        ? Double.NaN
        : type == FluxType.UINT ? new Uint(bits).toDouble() : (double) bits;
  }
}
