package wick.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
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
import wick.data.Words;
import wick.data.Zone;

/// Prints the cells of one column, batch after batch. One thread uses it at a time.
///
/// Most cells go into a fixed number of [Words]. One that does not fit is printed as bytes.
abstract class CellPrinter {
  private final int width;
  private final long nullWord;

  private CellPrinter(int width, Dialect dialect) {
    this.width = width;
    this.nullWord = Words.of(dialect.nullText(), 0);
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

  /// The number of words that each cell takes.
  final int width() {
    return width;
  }

  /// Sets the cell's words from `at`. If the first is [Words#GAP], the cell needs [#printGap].
  final void toWords(Column column, int row, long[] words, int at) {
    if (!fit(column, row, words, at)) {
      Arrays.fill(words, at, at + width, 0);
      words[at] = column.isNull(row) ? nullWord : Words.GAP;
    }
  }

  /// Sets the words of a cell, or returns false if it is null or does not fit.
  abstract boolean fit(Column column, int row, long[] words, int at);

  /// Prints a cell that is not null and does not fit.
  void printGap(Column column, int row, Printout out) {
    throw new IllegalStateException("every cell of this type fits");
  }

  /// The cell as a string, for paths where speed does not matter.
  final String text(Column column, int row) {
    long[] words = new long[width];
    Printout text = new Printout();
    toWords(column, row, words, 0);
    if (text.appendWords(words, 0, width) < width) {
      printGap(column, row, text);
    }
    return text.toString();
  }

  private static final class TimeCells extends CellPrinter {
    private final TimePrinter times;
    private final long quote;

    TimeCells(Dialect dialect, Zone zone) {
      super(TimePrinter.WORDS + 2 * dialect.quote().length(), dialect);
      times = new TimePrinter(zone);
      quote = Words.of(dialect.quote(), 0);
    }

    @Override
    boolean fit(Column column, int row, long[] words, int at) {
      long time = ((LongColumn) column).values()[row];
      if (time == LongColumn.NULL) {
        return false;
      }
      if (quote != 0) {
        words[at] = quote;
        words[at + 1 + TimePrinter.WORDS] = quote;
      }
      times.toWords(time, words, quote == 0 ? at : at + 1);
      return true;
    }
  }

  private static final class IntegerCells extends CellPrinter {
    IntegerCells(Dialect dialect) {
      super(NumberPrinter.WORDS, dialect);
    }

    @Override
    boolean fit(Column column, int row, long[] words, int at) {
      return NumberPrinter.toWords(((LongColumn) column).values()[row], 0, words, at);
    }

    @Override
    void printGap(Column column, int row, Printout out) {
      NumberPrinter.print(((LongColumn) column).values()[row], 0, out);
    }
  }

  private static final class BooleanCells extends CellPrinter {
    private static final long FALSE = Words.of("false", 0);
    private static final long TRUE = Words.of("true", 0);

    BooleanCells(Dialect dialect) {
      super(1, dialect);
    }

    @Override
    boolean fit(Column column, int row, long[] words, int at) {
      long value = ((LongColumn) column).values()[row];
      words[at] = value == 0 ? FALSE : TRUE;
      return value != LongColumn.NULL;
    }
  }

  private static final class DoubleCells extends CellPrinter {
    DoubleCells(Dialect dialect) {
      super(NumberPrinter.WORDS, dialect);
    }

    @Override
    boolean fit(Column column, int row, long[] words, int at) {
      double value = ((DoubleColumn) column).values()[row];
      return !Double.isNaN(value) && NumberPrinter.toWords(value, words, at);
    }

    @Override
    void printGap(Column column, int row, Printout out) {
      NumberPrinter.print(((DoubleColumn) column).values()[row], out);
    }
  }

  private static final class DecimalCells extends CellPrinter {
    DecimalCells(Dialect dialect) {
      super(NumberPrinter.WORDS, dialect);
    }

    @Override
    boolean fit(Column column, int row, long[] words, int at) {
      DecimalColumn sums = (DecimalColumn) column;
      return !sums.isNull(row)
          && sums.isCompact(row)
          && NumberPrinter.toWords(sums.unscaled(row), sums.scale(row), words, at);
    }

    @Override
    void printGap(Column column, int row, Printout out) {
      DecimalColumn sums = (DecimalColumn) column;
      if (sums.isCompact(row)) {
        NumberPrinter.print(sums.unscaled(row), sums.scale(row), out);
      } else {
        NumberPrinter.print(requireNonNull(sums.get(row)), out);
      }
    }
  }

  /// Escapes a symbol once. The cache has a fixed size, since there may be millions of symbols.
  private static final class SymbolCells extends CellPrinter {
    private static final int WIDTH = 2;
    private static final int SLOTS = 1 << 13;

    private final Dialect dialect;
    private final @Nullable Cell[] cells = new Cell[SLOTS];

    private static final class Cell {
      /// A dictionary never replaces a symbol's array, so the array itself is the key.
      final byte[] key;

      final byte[] utf8;
      final boolean fits;
      final long first;
      final long second;

      Cell(byte[] key, String text) {
        this.key = key;
        utf8 = text.getBytes(UTF_8);
        fits = key.length > 0 && utf8.length <= WIDTH * Long.BYTES && text.indexOf('\0') < 0;
        first = Words.of(text, 0);
        second = Words.of(text, 1);
      }
    }

    SymbolCells(Dialect dialect) {
      super(WIDTH, dialect);
      this.dialect = dialect;
    }

    @Override
    boolean fit(Column column, int row, long[] words, int at) {
      Cell cell = cell((SymbolColumn) column, row);
      words[at] = cell.first;
      words[at + 1] = cell.second;
      return cell.fits;
    }

    @Override
    void printGap(Column column, int row, Printout out) {
      byte[] utf8 = cell((SymbolColumn) column, row).utf8;
      out.append(utf8, 0, utf8.length);
    }

    @SuppressWarnings("ReferenceEquality")
    private Cell cell(SymbolColumn symbols, int row) {
      int code = symbols.codes()[row];
      byte[] key = symbols.dictionary().utf8(code);
      Cell cell = cells[code & (SLOTS - 1)];
      if (cell == null || cell.key != key) {
        cell = new Cell(key, dialect.escape(symbols.dictionary().text(code)));
        cells[code & (SLOTS - 1)] = cell;
      }
      return cell;
    }
  }

  private static final class TextCells extends CellPrinter {
    private final Dialect dialect;
    private final long quote;

    TextCells(Dialect dialect) {
      super(1, dialect);
      this.dialect = dialect;
      this.quote = Words.of(dialect.quote(), 0);
    }

    @Override
    boolean fit(Column column, int row, long[] words, int at) {
      return false;
    }

    @Override
    void printGap(Column column, int row, Printout out) {
      TextColumn text = (TextColumn) column;
      if (Dialect.isPlain(text.bytes(), text.start(row), text.end(row))) {
        out.appendWord(quote);
        out.append(text.bytes(), text.start(row), text.end(row));
        out.appendWord(quote);
      } else {
        out.append(dialect.escape(requireNonNull(text.get(row))));
      }
    }
  }
}
