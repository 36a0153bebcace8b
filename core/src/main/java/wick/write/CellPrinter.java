package wick.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.NumberPrinter;
import wick.data.Printout;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.TimePrinter;
import wick.data.Type;
import wick.data.Zone;

/// Prints the cells of one column, batch after batch. One thread uses it at a time.
abstract class CellPrinter {
  final Dialect dialect;
  private final byte[] nullText;

  private CellPrinter(Dialect dialect) {
    this.dialect = dialect;
    this.nullText = dialect.nullText().getBytes(UTF_8);
  }

  static CellPrinter of(Type type, Dialect dialect, Zone zone) {
    return switch (type) {
      case TIME -> new TimeCells(dialect, zone);
      case INTEGER -> new IntegerCells(dialect);
      case BOOLEAN -> new BooleanCells(dialect);
      case DOUBLE -> new DoubleCells(dialect);
      case DECIMAL -> new DecimalCells(dialect);
      case SYMBOL -> new SymbolCells(dialect);
      case TEXT -> new TextCells(dialect);
    };
  }

  /// Each printer tests for null itself, so that a cell costs one virtual call.
  abstract void print(Column column, int row, Printout out);

  final void printNull(Printout out) {
    out.append(nullText);
  }

  final void printQuote(Printout out) {
    if (dialect.quotesAllText()) {
      out.append('"');
    }
  }

  private static final class TimeCells extends CellPrinter {
    private final TimePrinter times;

    TimeCells(Dialect dialect, Zone zone) {
      super(dialect);
      times = new TimePrinter(zone);
    }

    @Override
    void print(Column column, int row, Printout out) {
      long time = ((LongColumn) column).values()[row];
      if (time == LongColumn.NULL) {
        printNull(out);
      } else {
        printQuote(out);
        times.print(time, out);
        printQuote(out);
      }
    }
  }

  private static final class IntegerCells extends CellPrinter {
    IntegerCells(Dialect dialect) {
      super(dialect);
    }

    @Override
    void print(Column column, int row, Printout out) {
      long value = ((LongColumn) column).values()[row];
      if (value == LongColumn.NULL) {
        printNull(out);
      } else {
        NumberPrinter.printDecimal(value, 0, out);
      }
    }
  }

  private static final class BooleanCells extends CellPrinter {
    private static final byte[][] WORDS = {"false".getBytes(UTF_8), "true".getBytes(UTF_8)};

    BooleanCells(Dialect dialect) {
      super(dialect);
    }

    @Override
    void print(Column column, int row, Printout out) {
      long value = ((LongColumn) column).values()[row];
      if (value == LongColumn.NULL) {
        printNull(out);
      } else {
        out.append(WORDS[(int) value]);
      }
    }
  }

  private static final class DoubleCells extends CellPrinter {
    private final NumberPrinter numbers = new NumberPrinter();

    DoubleCells(Dialect dialect) {
      super(dialect);
    }

    @Override
    void print(Column column, int row, Printout out) {
      double value = ((DoubleColumn) column).values()[row];
      if (Double.isNaN(value)) {
        printNull(out);
      } else {
        numbers.printDouble(value, out);
      }
    }
  }

  private static final class DecimalCells extends CellPrinter {
    DecimalCells(Dialect dialect) {
      super(dialect);
    }

    @Override
    void print(Column column, int row, Printout out) {
      DecimalColumn decimals = (DecimalColumn) column;
      if (decimals.isNull(row)) {
        printNull(out);
      } else if (decimals.isCompact(row)) {
        NumberPrinter.printDecimal(decimals.unscaled(row), decimals.scale(row), out);
      } else {
        NumberPrinter.printDecimal(requireNonNull(decimals.get(row)), out);
      }
    }
  }

  /// Escapes a symbol once. The cache has a fixed size, since there may be millions of symbols.
  private static final class SymbolCells extends CellPrinter {
    private static final int SLOTS = 1 << 14;

    /// A dictionary never replaces a symbol's array, so the array itself is the key.
    private final byte[][] keys = new byte[SLOTS][];

    private final byte[][] cells = new byte[SLOTS][];

    SymbolCells(Dialect dialect) {
      super(dialect);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    void print(Column column, int row, Printout out) {
      SymbolColumn symbols = (SymbolColumn) column;
      int code = symbols.codes()[row];
      byte[] key = symbols.dictionary().utf8(code);
      int slot = code & (SLOTS - 1);
      if (keys[slot] != key) {
        String text = symbols.get(row);
        keys[slot] = key;
        cells[slot] = (text == null ? dialect.nullText() : dialect.escape(text)).getBytes(UTF_8);
      }
      out.append(cells[slot]);
    }
  }

  private static final class TextCells extends CellPrinter {
    TextCells(Dialect dialect) {
      super(dialect);
    }

    @Override
    void print(Column column, int row, Printout out) {
      TextColumn text = (TextColumn) column;
      if (text.isNull(row)) {
        printNull(out);
      } else if (Dialect.isPlain(text.bytes(), text.start(row), text.end(row))) {
        printQuote(out);
        out.append(text.bytes(), text.start(row), text.end(row));
        printQuote(out);
      } else {
        out.append(dialect.escape(requireNonNull(text.get(row))));
      }
    }
  }
}
