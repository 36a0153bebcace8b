package wick.server.kdb;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Times;
import wick.data.WickException;
import wick.data.Zone;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QEncoder;
import wick.server.kdb.wire.QKind;
import wick.server.pipeline.PipelineTable;
import wick.server.pipeline.QType;

/// Encodes batches as a table of q. Any thread may use it.
final class Outlet {
  private static final double DAY_NANOS = (double) Times.DAY;

  private final Schema schema;
  private final List<QType> types;
  private final Zone zone;

  /// Some rows, with each column's values ready to send.
  record Piece(int rows, List<byte[]> columns) {
    long bytes() {
      return columns.stream().mapToLong(column -> column.length).sum();
    }
  }

  /// @param zone q's times have none, so they are sent as its clocks show them
  Outlet(Schema schema, @Nullable PipelineTable declared, Zone zone) {
    this.schema = schema;
    this.types = schema.fields().stream().map(field -> typeOf(field, declared)).toList();
    this.zone = zone;
  }

  /// The type that a column is declared with, or else the one that holds all of its values.
  static QType typeOf(Field field, @Nullable PipelineTable declared) {
    QType own = declared == null ? null : declared.schema().typeOf(field.name());
    if (own != null && own.stored() == field.type()) {
      return own;
    }
    return switch (field.type()) {
      case TIME -> QType.TIMESTAMP;
      case INTEGER -> QType.LONG;
      case BOOLEAN -> QType.BOOLEAN;
      case DOUBLE, DECIMAL -> QType.FLOAT;
      case SYMBOL -> QType.SYMBOL;
      case TEXT -> QType.STRING;
    };
  }

  /// @param rows with the schema's columns in its order, under any names
  Piece pack(Batch rows) {
    List<byte[]> columns = new ArrayList<>();
    for (int index = 0; index < types.size(); index++) {
      QType type = types.get(index);
      try {
        columns.add(
            QEncoder.pack(kind(type), inQ(type, rows.column(index), rows.rows()), rows.rows()));
      } catch (IllegalArgumentException _) {
        throw new WickException(
            Text.format(
                "the column %s has a value that is not of its declared type, %s",
                schema.field(index).name(), type.name().toLowerCase(Locale.ROOT)),
            "declare it with a wider type, such as long or string");
      }
    }
    return new Piece(rows.rows(), columns);
  }

  /// @param grouped the column that is to have that attribute
  Q.Table table(List<Piece> pieces, @Nullable String grouped) {
    int rows = pieces.stream().mapToInt(Piece::rows).sum();
    return new Q.Table(
        schema.names(),
        IntStream.range(0, types.size())
            .<Q>mapToObj(index ->
                new Q.Packed(
                    kind(types.get(index)),
                    schema.field(index).name().equals(grouped),
                    rows,
                    pieces.stream().map(piece -> piece.columns().get(index)).toList()))
            .toList());
  }

  private static @Nullable QKind kind(QType type) {
    return type == QType.STRING ? null : QKind.valueOf(type.name());
  }

  /// Other protocols do not keep to a declared type's range.
  ///
  /// @throws IllegalArgumentException for a value outside it
  private Column inQ(QType type, Column values, int rows) {
    return switch (type) {
      case TIMESTAMP -> timestamps(((LongColumn) values).values(), rows);
      case DATE ->
          longs(
              rows,
              row ->
                  values.get(row) instanceof Long time
                      ? Math.floorDiv(time, Times.DAY) - QKind.EPOCH_DAY
                      : LongColumn.NULL);
      case DATETIME ->
          doubles(
              rows,
              row ->
                  values.get(row) instanceof Long time
                      ? (double) zone.wall(time) / DAY_NANOS - (double) QKind.EPOCH_DAY
                      : Double.NaN);
      case CHAR -> longs(rows, row -> character(Objects.toString(values.get(row), " ")));
      case SHORT, INT -> within((LongColumn) values, rows, QKind.valueOf(type.name()).infinity());
      case REAL -> reals((DoubleColumn) values, rows);
      default -> values instanceof DecimalColumn sums ? doubles(rows, sums::nearest) : values;
    };
  }

  /// A time before q's first, in 1707, becomes its negative infinity.
  private Column timestamps(long[] times, int rows) {
    long first = QKind.EPOCH_NANOS - Long.MAX_VALUE;
    long[] shifted = new long[rows];
    for (int row = 0; row < rows; row++) {
      long time = times[row];
      shifted[row] =
          time == LongColumn.NULL ? time : Math.max(zone.wall(time), first) - QKind.EPOCH_NANOS;
    }
    return new LongColumn(shifted);
  }

  private static long character(String text) {
    if (text.length() > 1 || text.charAt(0) > 0xFF) {
      throw new IllegalArgumentException(text);
    }
    return text.charAt(0);
  }

  private static Column within(LongColumn values, int rows, long most) {
    if (Arrays.stream(values.values(), 0, rows).anyMatch(value -> Math.abs(value) > most)) {
      throw new IllegalArgumentException();
    }
    return values;
  }

  private static Column reals(DoubleColumn values, int rows) {
    if (Arrays.stream(values.values(), 0, rows)
        .anyMatch(value -> Float.isInfinite((float) value))) {
      throw new IllegalArgumentException();
    }
    return values;
  }

  private static Column longs(int rows, IntToLongFunction value) {
    return new LongColumn(IntStream.range(0, rows).mapToLong(value).toArray());
  }

  private static Column doubles(int rows, IntToDoubleFunction value) {
    return new DoubleColumn(IntStream.range(0, rows).mapToDouble(value).toArray());
  }
}
