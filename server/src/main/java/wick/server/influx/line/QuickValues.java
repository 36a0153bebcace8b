package wick.server.influx.line;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import wick.data.Decimals;
import wick.data.Type;
import wick.data.Words;
import wick.read.text.Swar;

/// Recognises the usual spellings of a field's value. The caller checks what follows it.
final class QuickValues {
  static final int UNUSUAL = -1;

  private static final long TRUE = Words.of("true", 0);
  private static final long TRUE_TITLE = Words.of("True", 0);
  private static final long FALSE = Words.of("false", 0);
  private static final long FALSE_TITLE = Words.of("False", 0);

  /// A number of so many digits is an exact double, and so one division rounds it correctly.
  private static final int EXACT_DIGITS = 15;

  /// By ordinal, since storing a reference costs a garbage collector's barrier.
  private static final int DOUBLE = Type.DOUBLE.ordinal();

  private static final int INTEGER = Type.INTEGER.ordinal();
  private static final int BOOLEAN = Type.BOOLEAN.ordinal();
  private static final int TEXT = Type.TEXT.ordinal();

  private int type;
  private long cell;

  /// The ordinal of the last value's [Type].
  int type() {
    return type;
  }

  /// The last value, as a [Grid] keeps it.
  long cell() {
    return cell;
  }

  /// Reads the value at `from`, and returns its end or [#UNUSUAL].
  int read(byte[] bytes, int from, int limit) {
    long word = Swar.word(bytes, from) ^ Swar.ZEROS;
    long others = Swar.nonDigits(word);
    int whole = Swar.firstMarked(others);
    if (whole == 0 || whole == Long.BYTES) {
      return readAny(bytes, from, limit);
    }
    byte mark = bytes[from + whole];
    if (mark == 'i') {
      type = INTEGER;
      cell = Swar.number(word << (Long.SIZE - Byte.SIZE * whole));
      return from + whole + 1;
    }
    // What follows the point is loaded one byte on, so that it closes over the point.
    long beforeMark = ((others - 1) & ~others) >>> 7;
    long digits =
        mark != '.' ? word : Swar.merge(beforeMark, word, Swar.word(bytes, from + 1) ^ Swar.ZEROS);
    int count = Swar.firstMarked(Swar.nonDigits(digits));
    int end = from + count + (mark == '.' ? 1 : 0);
    if (bytes[end] > ',') {
      return readAny(bytes, from, limit);
    }
    int unscaled = (int) Swar.number(digits << (Long.SIZE - Byte.SIZE * count));
    setDouble(unscaled / Decimals.doublePowerOfTen(count - whole), false);
    return end;
  }

  /// The same for values that are more than eight digits and a point.
  private int readAny(byte[] bytes, int from, int limit) {
    boolean negative = bytes[from] == '-';
    int first = negative ? from + 1 : from;
    int digits = countDigits(bytes, first);
    if (digits == 0) {
      return bytes[from] == '"' ? string(bytes, from + 1, limit) : truth(bytes, from);
    }
    long whole = Swar.manyDigits(bytes, first, digits);
    int end = first + digits;
    if (bytes[end] == 'i' || (bytes[end] == 'u' && !negative)) {
      type = INTEGER;
      cell = negative ? -whole : whole;
      return whole < 0 ? UNUSUAL : end + 1;
    }
    return decimal(bytes, first, end, whole, negative);
  }

  /// How many digits stand at `at`, up to 32.
  static int countDigits(byte[] bytes, int at) {
    int count = Swar.leadingDigits(bytes, at);
    return count < 16 ? count : 16 + Swar.leadingDigits(bytes, at + 16);
  }

  private int decimal(byte[] bytes, int first, int endOfWhole, long whole, boolean negative) {
    int end = endOfWhole;
    int scale = 0;
    long fraction = 0;
    if (bytes[end] == '.') {
      scale = countDigits(bytes, end + 1);
      fraction = Swar.manyDigits(bytes, end + 1, scale);
      end += 1 + scale;
    }
    if (endOfWhole - first + scale > EXACT_DIGITS || fraction < 0 || (bytes[end] | 0x20) == 'e') {
      return longDecimal(bytes, first, end, negative);
    }
    long unscaled = whole * Decimals.powerOfTen(scale) + fraction;
    setDouble(unscaled / Decimals.doublePowerOfTen(scale), negative);
    return end;
  }

  private int longDecimal(byte[] bytes, int first, int endOfDigits, boolean negative) {
    int end = endOfDigits;
    if ((bytes[end] | 0x20) == 'e') {
      end += bytes[end + 1] == '-' || bytes[end + 1] == '+' ? 2 : 1;
      int digits = countDigits(bytes, end);
      if (digits == 0) {
        return UNUSUAL;
      }
      end += digits;
    }
    double value = JavaDoubleParser.parseDouble(bytes, first, end - first);
    setDouble(value, negative);
    return Double.isInfinite(value) ? UNUSUAL : end;
  }

  private void setDouble(double magnitude, boolean negative) {
    type = DOUBLE;
    cell = Double.doubleToRawLongBits(negative ? 0 - magnitude : magnitude);
  }

  private int string(byte[] bytes, int from, int limit) {
    int end = Strings.end(bytes, from, limit);
    type = TEXT;
    cell = Pair.of(from, end);
    return end < limit && Strings.isUtf8(bytes, from, end) ? end + 1 : UNUSUAL;
  }

  private int truth(byte[] bytes, int from) {
    long word = Swar.word(bytes, from);
    int length = Swar.firstMarked(Swar.below(word, '0'));
    long text = word & Swar.firstBytes(length);
    boolean yes = text == TRUE || text == TRUE_TITLE || text == 't' || text == 'T';
    boolean no = text == FALSE || text == FALSE_TITLE || text == 'f' || text == 'F';
    type = BOOLEAN;
    cell = yes ? 1 : 0;
    return yes || no ? from + length : UNUSUAL;
  }
}
