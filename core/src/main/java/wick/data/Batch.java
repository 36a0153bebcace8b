package wick.data;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Some rows, as one primitive array a column. One thread uses a batch at a time.
public final class Batch {
  private final Schema schema;
  private final List<Column> columns;
  private int rows;

  public Batch(Schema schema, List<? extends Column> columns, int rows) {
    this.schema = schema;
    this.columns = List.copyOf(columns);
    this.rows = rows;
  }

  /// A batch of no rows, whose symbol columns use `symbols`.
  public static Batch empty(Schema schema, Dictionary symbols) {
    List<Column> columns = new ArrayList<>();
    for (Field field : schema.fields()) {
      columns.add(Column.of(field.type(), symbols));
    }
    return new Batch(schema, columns, 0);
  }

  public Schema schema() {
    return schema;
  }

  public int rows() {
    return rows;
  }

  public Column column(int index) {
    return columns.get(index);
  }

  public Column column(String name) {
    return columns.get(schema.indexOf(name));
  }

  public long[] longs(String name) {
    return ((LongColumn) column(name)).values();
  }

  public double[] doubles(String name) {
    return ((DoubleColumn) column(name)).values();
  }

  public SymbolColumn symbols(String name) {
    return (SymbolColumn) column(name);
  }

  /// Sets the number of rows. Those gained hold anything until they are written.
  public void resize(int newRows) {
    for (Column column : columns) {
      column.reserve(newRows);
    }
    rows = newRows;
  }

  /// Adds rows whose every column is null.
  public void addNulls(int count) {
    resize(rows + count);
    for (Column column : columns) {
      column.setNulls(rows - count, rows);
    }
  }

  /// Drops all rows and keeps the arrays.
  public void clear() {
    columns.forEach(Column::clear);
    rows = 0;
  }

  public Batch emptyCopy() {
    List<Column> copies = new ArrayList<>(columns.size());
    for (Column column : columns) {
      copies.add(column.emptyCopy());
    }
    return new Batch(schema, copies, 0);
  }

  /// Copies in rows `[from, to)` of a batch of the same schema.
  public void append(Batch source, int from, int to) {
    int at = rows;
    resize(at + to - from);
    for (int index = 0; index < columns.size(); index++) {
      column(index).copy(source.column(index), from, to, at);
    }
  }

  /// The numbers from 0 to `count - 1`: a selection to narrow or reorder.
  public static int[] allRows(int count) {
    int[] all = new int[count];
    for (int row = 0; row < count; row++) {
      all[row] = row;
    }
    return all;
  }

  /// A new batch of the first `count` of `selected` rows, in that order.
  public Batch select(int[] selected, int count) {
    Batch copy = emptyCopy();
    copy.gather(this, selected, count);
    return copy;
  }

  /// Becomes what `source.select` would give, in the arrays that it already has.
  public void gather(Batch source, int[] selected, int count) {
    clear();
    resize(count);
    for (int index = 0; index < columns.size(); index++) {
      column(index).gather(source.column(index), selected, count);
    }
  }

  /// The rows that are not marked: this batch if none is, else a copy.
  public Batch without(boolean[] marked) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      count += marked[row] ? 0 : 1;
    }
    if (count == rows) {
      return this;
    }
    int[] kept = new int[count + 1];
    for (int row = 0, at = 0; row < rows; row++) {
      kept[at] = row;
      at += marked[row] ? 0 : 1;
    }
    return select(kept, count);
  }

  /// A new batch of the rows from the last to the first.
  public Batch reversed() {
    int[] backwards = new int[rows];
    Arrays.setAll(backwards, row -> rows - 1 - row);
    return select(backwards, rows);
  }

  /// A view of the columns that `wanted` names. It shares their arrays.
  public Batch project(Schema wanted) {
    List<Column> kept = new ArrayList<>(wanted.size());
    for (Field field : wanted.fields()) {
      kept.add(column(field.name()));
    }
    return new Batch(wanted, kept, rows);
  }

  /// A view with `column` in place of the one of that name, or else after the last.
  public Batch with(Field field, Column column) {
    List<Column> changed = new ArrayList<>(columns);
    int index = schema.indexOf(field.name());
    if (index < 0) {
      changed.add(column);
    } else {
      changed.set(index, column);
    }
    return new Batch(schema.with(field), changed, rows);
  }

  /// The same, with nulls for the columns that this batch lacks. It must have `sym`.
  public Batch filledOut(Schema wanted) {
    Batch all = this;
    for (Field field : wanted.fields()) {
      if (!schema.has(field.name())) {
        Column nulls = Column.of(field.type(), symbols(Names.SYM).dictionary());
        nulls.reserve(rows);
        nulls.setNulls(0, rows);
        all = all.with(field, nulls);
      }
    }
    return all.project(wanted);
  }

  /// A view with the columns under the names of `renamed`, which has the same types.
  public Batch as(Schema renamed) {
    return new Batch(renamed, columns, rows);
  }

  /// Whether two rows are equal in every column.
  public boolean areEqual(int row, int other) {
    for (Column column : columns) {
      if (!column.areEqual(row, other)) {
        return false;
      }
    }
    return true;
  }

  /// Puts a row's values in place of another's, but leaves those where it has none. Returns whether
  /// any has changed.
  public boolean overlay(int row, int onto) {
    boolean changed = false;
    for (Column column : columns) {
      if (!column.isNull(row) && !column.areEqual(onto, row)) {
        column.copy(column, row, row + 1, onto);
        changed = true;
      }
    }
    return changed;
  }

  /// `unit`, or the coarsest finer one in which every time of the batch is whole.
  public TimeUnit refine(TimeUnit unit) {
    TimeUnit finest = unit;
    for (int index = 0; index < columns.size(); index++) {
      if (schema.field(index).type() == Type.TIME) {
        finest = Times.refine(finest, ((LongColumn) column(index)).values(), rows);
      }
    }
    return finest;
  }

  /// The values of a row, for paths where speed does not matter.
  public List<@Nullable Object> row(int row) {
    List<@Nullable Object> values = new ArrayList<>(columns.size());
    for (Column column : columns) {
      values.add(column.get(row));
    }
    return values;
  }

  /// A value as a text file might have it, with a time as on the wall clock in UTC.
  public String text(int index, int row) {
    Type type = schema.field(index).type();
    return switch (column(index).get(row)) {
      case null -> "";
      case Long time when type == Type.TIME -> {
        LocalDateTime wall = Times.toWall(time);
        yield time % Times.DAY == 0 ? wall.toLocalDate().toString() : wall.toString();
      }
      case Long flag when type == Type.BOOLEAN -> String.valueOf(flag == 1);
      case Double number -> BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
      case Object value -> value.toString();
    };
  }

  /// No less than what [#encode] writes for rows `[from, to)`, and about what they take in memory.
  public long encodedBytes(int from, int to) {
    long total = Integer.BYTES;
    for (Column column : columns) {
      total += column.encodedBytes(from, to);
    }
    return total;
  }

  /// Writes rows `[from, to)`, at least one. Symbols go as codes, so the dictionary must be kept.
  public void encode(int from, int to, ByteBuffer out) {
    out.putInt(to - from);
    for (Column column : columns) {
      column.encode(from, to, out);
    }
  }

  /// Appends the rows that one call of [#encode] wrote.
  public void decode(ByteBuffer in) {
    int at = rows;
    int count = in.getInt();
    resize(at + count);
    for (Column column : columns) {
      column.decode(in, at, count);
    }
  }
}
