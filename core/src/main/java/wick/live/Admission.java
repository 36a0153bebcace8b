package wick.live;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Schema;
import wick.data.WickException;

/// The rows of one write, and which of them [ColumnChecks] and [ValueChecks] have refused.
final class Admission {
  private final Rule rule;
  private Batch rows;
  private boolean @Nullable [] refused;
  private @Nullable String reason;

  Admission(Write write) {
    this.rule = write.rule();
    this.rows = write.rows();
  }

  /// Refused rows included, until [#admitted] takes them out.
  Batch rows() {
    return rows;
  }

  int count() {
    return rows.rows();
  }

  /// @param same the same rows, with other columns
  void replace(Batch same) {
    rows = same;
  }

  /// Gives rows with no time this one. They cannot be repeats, as a resend would get another.
  void stamp(long time) {
    int count = rows.rows();
    if (rows.column(0).nulls(count) == 0) {
      return;
    }
    long[] times = Arrays.copyOf(((LongColumn) rows.column(0)).values(), count);
    boolean hasCopies = rows.schema().has(Write.COPY.name());
    long[] copies =
        hasCopies ? Arrays.copyOf(rows.longs(Write.COPY.name()), count) : new long[count];
    for (int row = 0; row < count; row++) {
      if (times[row] == LongColumn.NULL) {
        times[row] = time;
        copies[row] = Integer.MAX_VALUE;
      }
    }
    rows =
        rows.with(rows.schema().field(0), new LongColumn(times))
            .with(Write.COPY, new LongColumn(copies));
  }

  /// Keeps the time and the columns at these places.
  void keepColumns(Collection<Integer> values) {
    List<Field> fields = new ArrayList<>(List.of(rows.schema().field(0)));
    List<Column> columns = new ArrayList<>(List.of(rows.column(0)));
    for (int index : values) {
      fields.add(rows.schema().field(index));
      columns.add(rows.column(index));
    }
    rows = new Batch(new Schema(fields), columns, rows.rows());
  }

  boolean isRefused(int row) {
    return refused != null && refused[row];
  }

  void refuse(IntPredicate test, Supplier<String> why) {
    for (int row = 0; row < rows.rows(); row++) {
      if (test.test(row)) {
        refuse(row, why);
      }
    }
  }

  /// Fails the whole write, unless it is of points.
  void refuse(int row, Supplier<String> why) {
    reason = reason == null ? why.get() : reason;
    if (rule != Rule.POINTS) {
      throw new WickException(
          reason, "correct row " + (row + 1) + " of the write, of which nothing was stored");
    }
    refused = refused == null ? new boolean[rows.rows()] : refused;
    refused[row] = true;
  }

  /// The rows that have passed so far. A new column that only the others had is left out.
  Batch admitted() {
    if (refused != null) {
      rows = rows.without(refused);
      refused = null;
      keepColumns(
          IntStream.range(1, rows.schema().size())
              .filter(index -> rows.column(index).nulls(rows.rows()) < rows.rows())
              .boxed()
              .toList());
    }
    return rows;
  }

  /// Why the first row was refused, or null if none was.
  @Nullable String reason() {
    return reason;
  }
}
