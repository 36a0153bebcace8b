package wick.flux.value;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.TextColumn;
import wick.data.Type;
import wick.data.UsageException;

/// What a column can hold.
///
/// Cells are core's, so in a cell NaN, the empty string and the least integer all mean null.
/// Infinities are kept. A string column is always a [TextColumn], so any two batches can meet.
public enum FluxType {
  BOOL(Type.BOOLEAN),
  INT(Type.INTEGER),
  UINT(Type.INTEGER),
  FLOAT(Type.DOUBLE),
  STRING(Type.TEXT),
  TIME(Type.TIME);

  /// No batch of strings as short as this is too large.
  private static final int SHORT_TEXT = 1_024;

  private final Type stored;

  FluxType(Type stored) {
    this.stored = stored;
  }

  /// The type of a value, or null if it is null or no column can hold it.
  public static @Nullable FluxType of(@Nullable Object value) {
    return switch (value) {
      case Double _ -> FLOAT;
      case Long _ -> INT;
      case String _ -> STRING;
      case Boolean _ -> BOOL;
      case FluxTime _ -> TIME;
      case Uint _ -> UINT;
      case null, default -> null;
    };
  }

  public Type stored() {
    return stored;
  }

  public boolean isNumber() {
    return this == INT || this == UINT || this == FLOAT;
  }

  /// A column with room for `rows` rows, which hold anything until they are set.
  public Column newColumn(int rows) {
    Column column =
        switch (this) {
          case FLOAT -> new DoubleColumn();
          case STRING -> new TextColumn();
          default -> new LongColumn();
        };
    column.reserve(rows);
    return column;
  }

  /// A column that has one value, or null, in every row.
  public Column filled(@Nullable Object value, int rows) {
    Column column = newColumn(rows);
    switch (column) {
      case Column _ when value == null -> column.setNulls(0, rows);
      case DoubleColumn doubles -> Arrays.fill(doubles.values(), (Double) requireNonNull(value));
      case LongColumn longs -> Arrays.fill(longs.values(), bits(requireNonNull(value)));
      default -> ((TextColumn) column).fill(rows, (String) requireNonNull(value));
    }
    return column;
  }

  /// A cell as a value.
  public @Nullable Object get(Column column, int row) {
    if (column instanceof LongColumn longs) {
      long bits = longs.values()[row];
      return bits == LongColumn.NULL ? null : ofBits(bits);
    }
    return column.get(row);
  }

  /// Sets a cell to null or to a value of this type.
  public void set(Column column, int row, @Nullable Object value) {
    switch (value) {
      case null -> column.setNulls(row, row + 1);
      case Double number -> ((DoubleColumn) column).values()[row] = number;
      case String text -> setText((TextColumn) column, row, text);
      default -> ((LongColumn) column).values()[row] = bits(value);
    }
  }

  private static void setText(TextColumn column, int row, String text) {
    if (text.length() > SHORT_TEXT && column.bytes().length > FluxLimits.BATCH_TEXT_BYTES) {
      throw new UsageException(
          "the strings of neighbouring rows need too much memory", "make them shorter");
    }
    column.set(row, text);
  }

  /// The value that a [LongColumn] of this type keeps as `bits`.
  public Object ofBits(long bits) {
    return switch (this) {
      case BOOL -> Boolean.valueOf(bits != 0);
      case UINT -> new Uint(bits);
      case TIME -> new FluxTime(bits);
      default -> Long.valueOf(bits);
    };
  }

  /// A bool, int, uint or time as a [LongColumn] keeps it.
  public static long bits(Object value) {
    return switch (value) {
      case Boolean flag -> flag ? 1 : 0;
      case Uint number -> number.bits();
      case FluxTime time -> time.nanos();
      default -> (Long) value;
    };
  }

  /// As annotated CSV spells it.
  public String csvName() {
    return switch (this) {
      case BOOL -> "boolean";
      case INT -> "long";
      case UINT -> "unsignedLong";
      case FLOAT -> "double";
      case STRING -> "string";
      case TIME -> "dateTime:RFC3339";
    };
  }

  /// As Flux spells it.
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
