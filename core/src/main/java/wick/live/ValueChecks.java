package wick.live;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Conversions;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Text;
import wick.data.Times;
import wick.data.TooLargeException;
import wick.data.Type;
import wick.data.WickException;
import wick.store.Partitioning;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;

/// Checks the values of a write whose columns fit its table: times, exactness, keys and partitions.
final class ValueChecks {
  private final Admission admission;
  private final TableName name;
  private final Batch rows;

  ValueChecks(Admission admission, TableName name) {
    this.admission = admission;
    this.name = name;
    this.rows = admission.rows();
  }

  static void checkTimes(Admission admission, long oldest) {
    long[] times = ((LongColumn) admission.rows().column(0)).values();
    if (!areWithin(times, admission.count(), Math.max(oldest, Times.MIN))) {
      admission.refuse(
          row -> times[row] < Times.MIN || times[row] > Times.MAX,
          () -> "a time is not from 1678 to 2261");
      admission.refuse(row -> times[row] < oldest, () -> "points beyond retention policy");
    }
  }

  private static boolean areWithin(long[] times, int count, long least) {
    boolean within = true;
    for (int row = 0; row < count; row++) {
      within &= times[row] >= least && times[row] <= Times.MAX;
    }
    return within;
  }

  /// @param fit that of the rows' present columns
  /// @param partitions each symbol's, where they go by a column; new symbols are added
  void run(Fit fit, Map<String, String> partitions) {
    TableDefinition definition = fit.definition();
    TableForm form = definition.form();
    if ((long) rows.rows() * form.stored().size() > Write.MOST_VALUES) {
      throw new TooLargeException(
          Text.format(
              "%,d rows for the %,d columns of %s are over the %,d values that one write may have",
              rows.rows(), form.stored().size(), name, Write.MOST_VALUES));
    }
    for (int index = 1; index < rows.schema().size(); index++) {
      String target = fit.targets().get(index);
      if (target != null
          && rows.schema().field(index).type() == Type.INTEGER
          && isReadAsDouble(form, target)) {
        checkExact(admission, target, ((LongColumn) rows.column(index)).values());
      }
    }
    for (String key : requireNonNullElse(definition.key(), List.<String>of())) {
      Column column = column(fit, key);
      admission.refuse(
          row -> column == null || column.isNull(row),
          () -> "a row has no " + key + ", which is part of the key of " + name);
    }
    if (form.partitioning().isByColumn()) {
      checkPartitions(
          form.partitioning(),
          column(fit, Names.SYM),
          column(fit, form.partitioning().column()),
          partitions);
    }
  }

  private static boolean isReadAsDouble(TableForm form, String column) {
    return column.equals(form.price())
        || column.equals(form.size())
        || form.stored().field(requireNonNull(form.storedName(column))).type() == Type.DOUBLE;
  }

  /// Refuses the rows whose integer no double can hold.
  static void checkExact(Admission admission, String column, long[] integers) {
    if (!Conversions.fitDoubles(integers, admission.count())) {
      admission.refuse(
          row -> !Conversions.fitsDouble(integers[row]),
          () -> "the " + column + " of a row is over 2^53, and would be rounded");
    }
  }

  private @Nullable Column column(Fit fit, String target) {
    int index = fit.targets().indexOf(target);
    return index < 0 ? null : rows.column(index);
  }

  private void checkPartitions(
      Partitioning partitioning,
      @Nullable Column symbols,
      @Nullable Column values,
      Map<String, String> partitions) {
    // A write that is refused must bind no symbol.
    Map<String, String> own = new HashMap<>();
    for (int row = 0; row < rows.rows(); row++) {
      try {
        if (!admission.isRefused(row)) {
          String symbol = text(symbols, row);
          own.computeIfAbsent(symbol, partitions::get);
          partitioning.check(own, symbol, text(values, row));
        }
      } catch (WickException e) {
        admission.refuse(row, e::problem);
      }
    }
    own.forEach((symbol, partition) -> partitioning.check(partitions, symbol, partition));
  }

  private static String text(@Nullable Column column, int row) {
    return Objects.toString(column == null ? null : column.get(row), "");
  }
}
