package wick.server.influx.line;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import wick.data.Decimals;
import wick.data.Words;
import wick.read.text.Swar;

/// Recognises the usual spellings of a field's value. The caller checks what follows it.
final class QuickValues {
  static final int UNUSUAL = -1;

  private static final long TRUE = Words.of("true", 0);
  private static final long TRUE_TITLE = Words.of("True", 0);
  private static final long FALSE = Words.of("false", 0);
  private static final long FALSE_TITLE = Words.of("False", 0);

  /// So many digits fit in a long.
  private static final int LONG_DIGITS = 18;

  private int type;
  private long cell;

  /// The last value's type, as [FieldKey] numbers them.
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
    if (whole == 0 && bytes[from] != '-') {
      return bytes[from] == '"' ? string(bytes, from + 1, limit) : truth(bytes, from);
    }
    if (whole == 0 || whole == Long.BYTES) {
      return number(bytes, from);
    }
    byte mark = bytes[from + whole];
    if (mark == 'i') {
      type = FieldKey.INTEGER;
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
      return number(bytes, from);
    }
    int unscaled = (int) Swar.number(digits << (Long.SIZE - Byte.SIZE * count));
    setDouble(unscaled / Decimals.doublePowerOfTen(count - whole), false);
    return end;
  }

  /// Any number, where [#read] itself takes those of up to eight digits and no sign.
  private int number(byte[] bytes, int from) {
    boolean negative = bytes[from] == '-';
    int first = negative ? from + 1 : from;
    int digits = countDigits(bytes, first);
    if (digits == 0) {
      return UNUSUAL;
    }
    long whole = Swar.manyDigits(bytes, first, digits);
    int end = first + digits;
    if (bytes[end] == 'i' || (bytes[end] == 'u' && !negative)) {
      type = FieldKey.INTEGER;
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
    boolean fits = endOfWhole - first + scale <= LONG_DIGITS && fraction >= 0;
    double value = fits ? quotient(whole * Decimals.powerOfTen(scale) + fraction, scale) : -1;
    if (value < 0 || (bytes[end] | 0x20) == 'e') {
      return longDecimal(bytes, first, end, negative);
    }
    setDouble(value, negative);
    return end;
  }

  /// The double nearest to `unscaled / 10^scale`, or -1 where that is all but a tie.
  private static double quotient(long unscaled, int scale) {
    double divisor = Decimals.doublePowerOfTen(scale);
    double rounded = (double) unscaled;
    double estimate = rounded / divisor;
    if (unscaled < 1L << 53) {
      return estimate;
    }
    // Both terms of the remainder are exact, so the correction is right to some 50 bits.
    double remainder = Math.fma(-estimate, divisor, rounded) + (double) (unscaled - (long) rounded);
    double correction = remainder / divisor;
    double value = estimate + correction * (1 - 0x1p-40);
    return value == estimate + correction * (1 + 0x1p-40) ? value : -1;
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
    type = FieldKey.DOUBLE;
    cell = Double.doubleToRawLongBits(negative ? 0 - magnitude : magnitude);
  }

  private int string(byte[] bytes, int from, int limit) {
    type = FieldKey.TEXT;
    int end = Strings.endOfPlain(bytes, from);
    if (bytes[end] == '"') {
      cell = Pair.of(from, end);
      return end + 1;
    }
    end = Strings.end(bytes, from, limit);
    cell = Strings.withEscapes(from, end);
    return end < limit && Strings.isUtf8(bytes, from, end) ? end + 1 : UNUSUAL;
  }

  private int truth(byte[] bytes, int from) {
    long word = Swar.word(bytes, from);
    int length = Swar.firstMarked(Swar.below(word, '0'));
    long text = word & Swar.firstBytes(length);
    boolean yes = text == TRUE || text == TRUE_TITLE || text == 't' || text == 'T';
    boolean no = text == FALSE || text == FALSE_TITLE || text == 'f' || text == 'F';
    type = FieldKey.BOOLEAN;
    cell = yes ? 1 : 0;
    return yes || no ? from + length : UNUSUAL;
  }
}
