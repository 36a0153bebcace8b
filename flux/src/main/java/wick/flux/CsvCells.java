package wick.flux;

import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.NumberPrinter;
import wick.data.Printout;
import wick.data.TimePrinter;
import wick.data.Times;
import wick.data.Zone;
import wick.flux.value.FluxTime;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;

/// Prints the cells of one column.
final class CsvCells {
  private final FluxType type;
  private final CsvDialect dialect;
  private final TimePrinter times = new TimePrinter(Zone.UTC);
  private final long[] words = new long[TimePrinter.WORDS];

  /// Whether no number, time or bool can hold the delimiter.
  private final boolean needsNoQuotes;

  CsvCells(FluxType type, CsvDialect dialect) {
    this.type = type;
    this.dialect = dialect;
    this.needsNoQuotes = ",;|\t".contains(dialect.delimiter());
  }

  /// A value as a cell has it before quoting, for paths where speed does not matter.
  static String text(@Nullable Object value) {
    if (value instanceof FluxTime time) {
      String full = time.toString();
      int end = full.length() - 1;
      while (full.charAt(end - 1) == '0') {
        end--;
      }
      return full.substring(0, full.charAt(end - 1) == '.' ? end - 1 : end) + "Z";
    }
    return value == null ? "" : FluxValues.text(value);
  }

  void print(Column column, int row, Printout out) {
    if (!column.isNull(row) && !(needsNoQuotes && printQuickly(column, row, out))) {
      out.append(dialect.quoted(text(type.get(column, row))));
    }
  }

  private boolean printQuickly(Column column, int row, Printout out) {
    if (type == FluxType.TIME) {
      return printTime(((LongColumn) column).values()[row], out);
    }
    boolean fits =
        type == FluxType.FLOAT
            ? Double.isFinite(((DoubleColumn) column).values()[row])
                && NumberPrinter.toWords(((DoubleColumn) column).values()[row], words, 0)
            : type == FluxType.INT
                && NumberPrinter.toWords(((LongColumn) column).values()[row], 0, words, 0);
    if (fits) {
      out.appendWords(words, 0, NumberPrinter.WORDS);
    }
    return fits;
  }

  private boolean printTime(long time, Printout out) {
    if (time < Times.MIN || time > Times.MAX) {
      return false;
    }
    times.toWords(time, words, 0);
    // The last two words are the offset.
    out.appendWords(words, 0, TimePrinter.WORDS - 2);
    if (time % Times.SECOND != 0) {
      out.dropTrailingZeros();
    }
    out.appendWord('Z');
    return true;
  }
}
