package wick.data;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One column of a [Batch]: a primitive array that may be longer than the batch.
///
/// Hot loops take the array from the subclass, and must take it again after [#reserve].
public abstract sealed class Column
    permits LongColumn, DoubleColumn, DecimalColumn, SymbolColumn, TextColumn {

  /// An empty column. Only a symbol column uses `symbols`.
  public static Column of(Type type, Dictionary symbols) {
    return switch (type) {
      case TIME, INTEGER, BOOLEAN -> new LongColumn();
      case DOUBLE -> new DoubleColumn();
      case DECIMAL -> new DecimalColumn();
      case SYMBOL -> new SymbolColumn(symbols);
      case TEXT -> new TextColumn();
    };
  }

  /// Makes room for `rows` rows, keeping those there are.
  public abstract void reserve(int rows);

  public abstract boolean isNull(int row);

  /// How many of the first `rows` are null.
  public int nulls(int rows) {
    int nulls = 0;
    for (int row = 0; row < rows; row++) {
      nulls += isNull(row) ? 1 : 0;
    }
    return nulls;
  }

  public abstract void setNulls(int from, int to);

  /// The value as a boxed number or a string, for paths where speed does not matter.
  public abstract @Nullable Object get(int row);

  public boolean areEqual(int row, int other) {
    return Objects.equals(get(row), get(other));
  }

  abstract Column emptyCopy();

  /// Sets the first `count` rows to those of `rows` in a column of the same class.
  abstract void gather(Column source, int[] rows, int count);

  /// Copies rows `[from, to)` of a column of the same class to position `at`.
  public abstract void copy(Column source, int from, int to, int at);

  /// No less than what [#encode] writes for rows `[from, to)`.
  abstract long encodedBytes(int from, int to);

  abstract void encode(int from, int to, ByteBuffer out);

  abstract void decode(ByteBuffer in, int at, int count);

  /// Lets go of storage that the rows so far have used, before the column is filled again.
  void clear() {}

  /// Grows by half at least, so that appending stays linear.
  static int grown(int capacity, int needed) {
    return Math.max(needed, capacity + (capacity >> 1));
  }
}
