package wick.read.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import wick.data.Decimals;
import wick.data.LongColumn;
import wick.data.NumberText;
import wick.data.NumberText.Mark;
import wick.data.Stints;
import wick.data.Text;

/// Cells to doubles, integers and booleans.
public final class NumberDecoder {
  static final String CORRECT_THE_ROW = "correct the row";

  private NumberDecoder() {}

  public static void doubles(Cells cells, int rows, Mark mark, double[] out, BadCells bad) {
    int decimalMark = mark == Mark.COMMA ? ',' : '.';
    int row = 0;
    for (int stints = 0; row < rows && Stints.stillPay(stints, row); stints++) {
      if (usual(cells, row, row + 1, decimalMark, out) == row) {
        out[row] = unusual(cells, row, mark, bad);
        row++;
      } else {
        row = shapedAlike(cells, row, rows, out);
      }
    }
    for (; (row = usual(cells, row, rows, decimalMark, out)) < rows; row++) {
      out[row] = unusual(cells, row, mark, bad);
    }
  }

  /// Reads the rows after `model`, a usual one, that have its length and its mark in the same
  /// place. Returns the first that does not.
  private static int shapedAlike(Cells cells, int model, int to, double[] out) {
    byte[] bytes = cells.bytes;
    int length = cells.end(model) - cells.start(model);
    int whole = Math.min(length, Swar.leadingDigits(bytes, cells.start(model)));
    int decimals = Math.max(0, length - whole - 1);
    long beforeMark = Swar.firstBytes(whole);
    long markByte = Swar.firstBytes(Math.min(whole + 1, length)) & ~beforeMark;
    long modelWord = Swar.word(bytes, cells.start(model));
    int shift = 64 - 8 * (whole + decimals);
    double one = Decimals.doublePowerOfTen(decimals);
    for (int row = model + 1; row < to; row++) {
      int start = cells.start(row);
      long word = Swar.word(bytes, start);
      long digits =
          (Swar.merge(beforeMark, word, Swar.word(bytes, start + 1)) ^ Swar.ZEROS) << shift;
      if (cells.end(row) - start != length
          || (((word ^ modelWord) & markByte) | Swar.nonDigits(digits)) != 0) {
        return row;
      }
      out[row] = (int) Swar.number(digits) / one;
    }
    return to;
  }

  /// Reads rows until one is not a short unsigned number, and returns that row.
  private static int usual(Cells cells, int from, int to, int decimalMark, double[] out) {
    byte[] bytes = cells.bytes;
    for (int row = from; row < to; row++) {
      int start = cells.start(row);
      int length = cells.end(row) - start;
      if (length < 1 || length > 9) {
        return row;
      }
      long values = Swar.word(bytes, start) ^ Swar.ZEROS;
      long others = Swar.nonDigits(values);
      int whole = Long.numberOfTrailingZeros(others) >>> 3;
      if (whole >= length) {
        out[row] = (int) Swar.number(values << (64 - 8 * length));
        continue;
      }
      // What follows the mark is loaded one byte on, so that it closes over the mark.
      long beforeMark = ((others - 1) & ~others) >>> 7;
      long after = Swar.word(bytes, start + 1) ^ Swar.ZEROS;
      long digits = Swar.merge(beforeMark, values, after) << (72 - 8 * length);
      long markValue = ((values >>> (8 * whole)) & 0xFF) ^ '0';
      if (((markValue ^ decimalMark) | Swar.nonDigits(digits)) != 0 || length == 1) {
        return row;
      }
      out[row] = (int) Swar.number(digits) / Decimals.doublePowerOfTen(length - 1 - whole);
    }
    return to;
  }

  private static double unusual(Cells cells, int row, Mark mark, BadCells bad) {
    byte[] bytes = cells.bytes;
    int start = cells.start(row);
    int end = cells.end(row);
    if (start == end) {
      return Double.NaN;
    }
    boolean negative = bytes[start] == '-';
    double value =
        inManyWords(bytes, negative ? start + 1 : start, end, mark == Mark.COMMA ? ',' : '.');
    if (value >= 0) {
      return negative ? 0 - value : value;
    }
    String text = Text.strip(cells.text(row));
    value = NumberText.parse(text, mark);
    if (value != NumberText.BAD) {
      return value;
    }
    if (NumberText.isNumber(text) && NumberText.plain(text, mark) == null) {
      bad.add(
          row,
          text,
          "leaves the file's decimal mark in doubt",
          "give --decimal point or --decimal comma");
    } else {
      bad.add(row, text, "is not a number", CORRECT_THE_ROW);
    }
    return Double.NaN;
  }

  /// An unsigned number with no exponent, or -1.
  private static double inManyWords(byte[] bytes, int start, int end, int decimalMark) {
    int wholeDigits = Math.min(Swar.leadingDigits(bytes, start), end - start);
    long whole = Swar.manyDigits(bytes, start, wholeDigits);
    int markAt = start + wholeDigits;
    if (whole < 0 || markAt == end) {
      return (double) whole;
    }
    if (bytes[markAt] != decimalMark) {
      return -1;
    }
    int scale = end - markAt - 1;
    // Vendors pad to twelve places and more, which would push plain prices past 15 digits.
    if (scale > 8 && Swar.manyDigits(bytes, markAt + 9, scale - 8) == 0) {
      scale = 8;
    }
    long fraction = Swar.manyDigits(bytes, markAt + 1, scale);
    if (fraction < 0) {
      return -1;
    }
    if (wholeDigits + scale <= 15) {
      return Decimals.toDouble(whole * Decimals.powerOfTen(scale) + fraction, scale);
    }
    return decimalMark == '.' ? JavaDoubleParser.parseDouble(bytes, start, end - start) : -1;
  }

  /// Whole numbers written plainly. `0700` is not one: it would not come back as written. A cell is
  /// null in `out` before `bad` hears of it, so `bad` may put a value there.
  public static void integers(Cells cells, int rows, long[] out, BadCells bad) {
    byte[] bytes = cells.bytes;
    for (int row = 0; row < rows; row++) {
      int start = cells.start(row);
      int length = cells.end(row) - start;
      long value = bytes[start] == '0' && length > 1 ? -1 : Swar.manyDigits(bytes, start, length);
      out[row] = value;
      if (value < 0) {
        String text = length == 0 ? "" : Text.strip(cells.text(row));
        out[row] = NumberText.integer(text);
        if (out[row] == LongColumn.NULL && !NumberText.isNull(text)) {
          bad.add(row, text, "is not a whole number", CORRECT_THE_ROW);
        }
      }
    }
  }

  /// Prices kept as a count of `10^-scale`, where the largest 64-bit integer stands for none.
  public static void scaled(long[] counts, int rows, int scale, double[] out) {
    for (int row = 0; row < rows; row++) {
      long count = counts[row];
      boolean none = count == LongColumn.NULL || count == Long.MAX_VALUE;
      out[row] = none ? Double.NaN : Decimals.toDouble(count, scale);
    }
  }

  /// `true` and `false`, in any case.
  public static void booleans(Cells cells, int rows, long[] out, BadCells bad) {
    long trueWord = 0x65757274; // "true", first letter lowest
    long falseWord = 0x65736C6166L;
    for (int row = 0; row < rows; row++) {
      int start = cells.start(row);
      int length = cells.end(row) - start;
      long lowerCase = (Swar.word(cells.bytes, start) | 0x20 * Swar.ONES) & Swar.firstBytes(length);
      if (lowerCase == trueWord || lowerCase == falseWord) {
        out[row] = lowerCase == trueWord ? 1 : 0;
        continue;
      }
      String text = Text.strip(cells.text(row));
      out[row] =
          text.equalsIgnoreCase("true") ? 1 : text.equalsIgnoreCase("false") ? 0 : LongColumn.NULL;
      if (out[row] == LongColumn.NULL && !NumberText.isNull(text)) {
        bad.add(row, text, "is not true or false", CORRECT_THE_ROW);
      }
    }
  }

  /// Finds the cells of digits alone that their `values` would not give back: `0700`, or a long id.
  public static void findCodes(Cells cells, int rows, double[] values, BadCells bad) {
    for (int row = 0; row < rows; row++) {
      int start = cells.start(row);
      boolean zeroFirst =
          cells.bytes[start] == '0'
              && cells.end(row) > start + 1
              && Character.isDigit(cells.bytes[start + 1]);
      if (zeroFirst || Math.abs(values[row]) >= 1e15) {
        String text = cells.text(row);
        if (text.matches("-?[0-9]+")
            && !text.equals(BigDecimal.valueOf(values[row]).stripTrailingZeros().toPlainString())) {
          bad.add(
              row, text, "would not be kept as written among decimal numbers", "correct the row");
        }
      }
    }
  }
}
