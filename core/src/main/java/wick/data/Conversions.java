package wick.data;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/// Gives a column's values another type, where nothing is lost by that.
public final class Conversions {
  private Conversions() {}

  /// A view of `source` with the types that `wanted` has for its columns. It must have `sym`.
  public static Batch to(Batch source, Schema wanted) {
    Batch typed = source;
    for (int index = 0; index < source.schema().size(); index++) {
      Field field = wanted.field(source.schema().field(index).name());
      if (!field.equals(source.schema().field(index))) {
        Column column = Column.of(field.type(), source.symbols(Names.SYM).dictionary());
        column.reserve(source.rows());
        convert(source, index, column, 0);
        typed = typed.with(field, column);
      }
    }
    return typed;
  }

  /// A view with a column of numbers as doubles, or null if that would round an integer.
  public static @Nullable Batch toDoubles(Batch source, String name) {
    if (!(source.column(name) instanceof LongColumn integers)) {
      return source;
    }
    double[] doubles = new double[source.rows()];
    return widen(integers.values(), source.rows(), doubles, 0)
        ? source.with(new Field(name, Type.DOUBLE), new DoubleColumn(doubles))
        : null;
  }

  /// Whether it is null, or small enough that no double near it stands for another integer.
  public static boolean fitsDouble(long integer) {
    return Math.abs(integer) <= 1L << 53;
  }

  public static boolean fitDoubles(long[] integers, int count) {
    boolean exact = true;
    for (int row = 0; row < count; row++) {
      exact &= fitsDouble(integers[row]);
    }
    return exact;
  }

  /// Writes integers as the nearest doubles from `at` on, and says whether all are exact.
  public static boolean widen(long[] integers, int count, double[] into, int at) {
    for (int row = 0; row < count; row++) {
      into[at + row] = integers[row] == LongColumn.NULL ? Double.NaN : (double) integers[row];
    }
    return fitDoubles(integers, count);
  }

  /// Writes all of column `index` of `source` into `into`, from row `at` on.
  public static void convert(Batch source, int index, Column into, int at) {
    Column from = source.column(index);
    Type type = source.schema().field(index).type();
    if (type == Type.INTEGER
        && into instanceof DoubleColumn doubles
        && widen(((LongColumn) from).values(), source.rows(), doubles.values(), at)) {
      return;
    }
    for (int row = 0; row < source.rows(); row++) {
      if (from.isNull(row)) {
        into.setNulls(at + row, at + row + 1);
      } else if (into instanceof TextColumn text) {
        text.set(at + row, source.text(index, row));
      } else if (into instanceof SymbolColumn symbols) {
        symbols.codes()[at + row] = symbols.dictionary().code(source.text(index, row));
      } else if (into instanceof DoubleColumn doubles
          && type == Type.INTEGER
          && fitsDouble(((LongColumn) from).values()[row])) {
        doubles.values()[at + row] = (double) ((LongColumn) from).values()[row];
      } else if (into instanceof DoubleColumn doubles && from.get(row) instanceof BigDecimal sum) {
        doubles.values()[at + row] = sum.doubleValue();
      } else {
        throw new WickException(
            Text.format(
                "the column %s holds %s, which would not be kept exactly in the type that it is to have",
                source.schema().field(index).name(), Text.quote(source.text(index, row))),
            "keep the two kinds of value in different columns or tables");
      }
    }
  }
}
