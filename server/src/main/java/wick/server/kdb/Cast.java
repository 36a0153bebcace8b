package wick.server.kdb;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import wick.data.Column;
import wick.data.Conversions;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.SymbolColumn;
import wick.data.Text;
import wick.data.TextColumn;
import wick.data.Times;
import wick.data.Type;
import wick.data.UsageException;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QKind;
import wick.server.kdb.wire.Qs;
import wick.server.pipeline.QType;

/// Turns q's values into one column of a table, where that loses nothing. A vector's own array is
/// used where it can be.
///
/// @param type as the column is declared, or else as q would hold it
record Cast(Field field, QType type, Dictionary symbols) {
  private static final Pattern GUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final double DAY_MILLIS = 86_400_000;

  Column nulls(int rows) {
    Column column = Column.of(field.type(), symbols);
    column.reserve(rows);
    column.setNulls(0, rows);
    return column;
  }

  /// A value of a row.
  Column one(Q value) {
    if (value instanceof Q.Atom(QKind kind, Column single) && kind != QKind.CHAR) {
      return vector(kind, single, 1);
    }
    Column column = nulls(1);
    if (!value.equals(Q.Primitive.NOTHING)) {
      String text = Qs.text(value);
      if (text == null || !holdsText()) {
        throw wrongType(Qs.typeOf(value));
      }
      setText(column, 0, text);
    }
    return column;
  }

  Column all(Q values, int rows) {
    if (values instanceof Q.Chars && type != QType.CHAR) {
      throw wrong("is given one string for " + Text.count(rows, "row"), "send a list of strings");
    }
    List<Q> items = Qs.items(values);
    if (items == null || items.size() != rows) {
      throw wrong(
          Text.format("is not a list of %s, as the first is", Text.count(rows, "value")),
          "send columns of one length, or a row of atoms");
    }
    if (values instanceof Q.Vector vector) {
      return vector(vector.kind(), vector.values(), rows);
    }
    Column column = nulls(rows);
    for (int row = 0; row < rows; row++) {
      column.copy(one(items.get(row)), 0, 1, row);
    }
    return column;
  }

  private Column vector(QKind kind, Column values, int rows) {
    boolean isWhole =
        kind == QKind.LONG || kind == QKind.INT || kind == QKind.SHORT || kind == QKind.BYTE;
    boolean isNumber = isWhole || kind == QKind.FLOAT || kind == QKind.REAL;
    return switch (field.type()) {
      case Type stored when stored == Type.BOOLEAN && kind == QKind.BOOLEAN -> values;
      case Type stored when stored == Type.INTEGER && isNumber -> integers(values, rows);
      case Type stored when stored == Type.DOUBLE && isNumber -> doubles(values, rows);
      case Type stored when stored == Type.TIME -> times(kind, values, rows);
      case Type _ when holdsText() && (kind == QKind.SYMBOL || kind == QKind.GUID) ->
          texts(values, rows);
      default -> throw wrongType(kind.toString());
    };
  }

  private Column integers(Column values, int rows) {
    long[] longs = values instanceof LongColumn own ? own.values() : new long[rows];
    if (values instanceof DoubleColumn doubles) {
      for (int row = 0; row < rows; row++) {
        double value = doubles.values()[row];
        longs[row] = Double.isNaN(value) ? LongColumn.NULL : (long) value;
        if (!Double.isNaN(value) && (value != Math.rint(value) || Math.abs(value) > 0x1p53)) {
          throw cannotHold(value);
        }
      }
    }
    if (type != QType.LONG) {
      long most = QKind.valueOf(type.name()).infinity();
      for (int row = 0; row < rows; row++) {
        // The null is its own absolute value, and so passes.
        if (Math.abs(longs[row]) > most) {
          throw cannotHold(longs[row]);
        }
      }
    }
    return new LongColumn(longs);
  }

  private Column doubles(Column values, int rows) {
    double[] doubles = values instanceof DoubleColumn own ? own.values() : new double[rows];
    if (values instanceof LongColumn longs) {
      for (int row = 0; row < rows; row++) {
        long value = longs.values()[row];
        if (value != LongColumn.NULL && !Conversions.fitsDouble(value)) {
          throw cannotHold(value);
        }
        doubles[row] = value == LongColumn.NULL ? Double.NaN : (double) value;
      }
    }
    for (int row = 0; row < rows; row++) {
      if (Double.isInfinite(doubles[row])) {
        throw wrong("is given an infinity, which Wick does not store", "send the null 0n instead");
      }
    }
    if (type == QType.REAL) {
      Arrays.setAll(doubles, row -> real(doubles[row]));
    }
    return new DoubleColumn(doubles);
  }

  /// It is stored as it prints, and so as a file would give it.
  private double real(double value) {
    double shortest = Qs.shortest(value);
    if (!Double.isNaN(value) && value != (float) value && value != shortest) {
      throw cannotHold(value);
    }
    return shortest;
  }

  private Column times(QKind kind, Column values, int rows) {
    long[] times =
        switch (kind) {
          case TIMESTAMP -> sinceUnixEpoch(((LongColumn) values).values(), rows, 1);
          case DATE -> sinceUnixEpoch(((LongColumn) values).values(), rows, Times.DAY);
          case DATETIME -> sinceUnixEpoch(millis((DoubleColumn) values, rows), rows, Times.MILLI);
          case TIMESPAN, TIME, SECOND, MINUTE ->
              throw wrong(
                  "is given a " + kind + ", which has no date",
                  "send .z.d+time, or leave the time out to have it stamped");
          default -> throw wrongType(kind.toString());
        };
    if (type != QType.TIMESTAMP) {
      long unit = type == QType.DATE ? Times.DAY : Times.MILLI;
      for (int row = 0; row < rows; row++) {
        if (times[row] != LongColumn.NULL && times[row] % unit != 0) {
          throw cannotHold(Times.toInstant(times[row]));
        }
      }
    }
    return new LongColumn(times);
  }

  private static long[] millis(DoubleColumn days, int rows) {
    long[] millis = new long[rows];
    Arrays.setAll(
        millis,
        row ->
            days.isNull(row)
                ? LongColumn.NULL
                : Math.max(-Long.MAX_VALUE, Math.round(days.values()[row] * DAY_MILLIS)));
    return millis;
  }

  private long[] sinceUnixEpoch(long[] values, int rows, long unitNanos) {
    long epoch = QKind.EPOCH_NANOS / unitNanos;
    // The earliest timestamp, in 1707, is q's negative infinity.
    long least = unitNanos == 1 ? 1 - Long.MAX_VALUE : Times.MIN / unitNanos - epoch;
    long most = Times.MAX / unitNanos - epoch;
    for (int row = 0; row < rows; row++) {
      long value = values[row];
      if (value >= least && value <= most) {
        values[row] = (value + epoch) * unitNanos;
      } else if (value != LongColumn.NULL) {
        throw wrong(
            "is given a time that is infinite, or not from 1678 to 2261", "send a null instead");
      }
    }
    return values;
  }

  private boolean holdsText() {
    return field.type() == Type.SYMBOL || field.type() == Type.TEXT;
  }

  private Column texts(Column values, int rows) {
    if (type == QType.SYMBOL
        && values instanceof SymbolColumn own
        && own.dictionary().equals(symbols)) {
      return values;
    }
    Column column = nulls(rows);
    for (int row = 0; row < rows; row++) {
      setText(column, row, Objects.toString(values.get(row), ""));
    }
    return column;
  }

  private void setText(Column column, int row, String text) {
    if (text.isEmpty() || (type == QType.CHAR && text.equals(" "))) {
      return;
    }
    if ((type == QType.CHAR && (text.length() > 1 || text.charAt(0) > 0xFF))
        || (type == QType.GUID && !GUID.matcher(text).matches())) {
      throw cannotHold(Text.quote(text));
    }
    if (column instanceof SymbolColumn codes) {
      codes.codes()[row] = symbols.code(text);
    } else {
      ((TextColumn) column).set(row, text);
    }
  }

  private UsageException wrongType(String given) {
    return wrong("is given a value of type " + given, "convert it");
  }

  private UsageException cannotHold(Object value) {
    return wrong("cannot hold " + value + " exactly", "convert it, or declare another type");
  }

  private UsageException wrong(String how, String remedy) {
    return new UsageException(
        "the " + type.name().toLowerCase(Locale.ROOT) + " column " + field.name() + " " + how,
        remedy);
  }
}
