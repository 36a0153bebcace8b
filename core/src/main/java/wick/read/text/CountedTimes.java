package wick.read.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import wick.data.NumberText;
import wick.data.Text;
import wick.data.TimeText;
import wick.data.Times;

/// Times written as a number of seconds or finer units, perhaps with a fraction.
final class CountedTimes extends TimeDecoder {
  /// With no unit given, a count is taken in the one unit that puts it between 1980 and 2261.
  private static final long FIRST_PLAUSIBLE_SECOND = 315_532_800;

  private static final long LAST_SECOND = Times.MAX / Times.SECOND;

  private final long unitNanos;
  private final long origin;
  private final boolean wall;
  private final long maxCount;

  CountedTimes(long unitNanos, long origin, boolean wall) {
    this.unitNanos = unitNanos;
    this.origin = origin;
    this.wall = wall;
    this.maxCount = (Times.MAX - Math.max(origin, 0)) / Math.max(unitNanos, 1);
  }

  @Override
  public void decode(
      Cells cells, @Nullable Cells dates, int rows, long[] out, boolean[] isWall, BadCells bad) {
    Arrays.fill(isWall, 0, rows, wall);
    byte[] bytes = cells.bytes;
    for (int row = 0; row < rows; row++) {
      int start = cells.start(row);
      int length = cells.end(row) - start;
      long count = Swar.manyDigits(bytes, start, length);
      long elapsed = count >= 0 ? nanosOf(count) : withFraction(bytes, start, length);
      if (elapsed >= 0) {
        out[row] = origin + elapsed;
      } else {
        decodePlainly(Text.strip(cells.text(row)), row, out, isWall, bad);
      }
    }
  }

  @Override
  long fromCount(long count) {
    return wall || count < 0 ? -1 : nanosOf(count);
  }

  private long nanosOf(long count) {
    long unit = unitOf(count);
    return unit == 0 || count >= maxCount ? -1 : count * unit;
  }

  /// Seconds with up to nine decimals, or -1.
  private long withFraction(byte[] bytes, int start, int length) {
    int digits = Swar.leadingDigits(bytes, start);
    if (digits >= length || bytes[start + digits] != '.') {
      return -1;
    }
    long seconds = Swar.manyDigits(bytes, start, digits);
    long fraction = Swar.nanos(bytes, start + digits + 1, length - digits - 1);
    long whole =
        (seconds | fraction) < 0 || unitOf(seconds) != Times.SECOND ? -1 : nanosOf(seconds);
    return whole < 0 ? -1 : whole + fraction;
  }

  /// 0 if there is none.
  private long unitOf(long count) {
    if (unitNanos != 0) {
      return unitNanos;
    }
    long perSecond = 1;
    for (long unit = Times.SECOND; unit > 0; unit /= 1000, perSecond *= 1000) {
      if (count <= LAST_SECOND * perSecond) {
        return count >= FIRST_PLAUSIBLE_SECOND * perSecond ? unit : 0;
      }
    }
    return 0;
  }

  @Override
  public TimeText.@Nullable Parsed parse(String text) {
    NumberText.Mark mark =
        NumberText.markOf(text) == NumberText.Mark.COMMA
            ? NumberText.Mark.COMMA
            : NumberText.Mark.POINT;
    String plain = text.length() > 40 ? null : NumberText.plain(text, mark);
    if (plain == null) {
      return null;
    }
    BigDecimal count = new BigDecimal(plain);
    // A spreadsheet's 1.73556E+12 has lost its last digits.
    if (count.scale() < 0 || count.precision() - count.scale() > 19) {
      return null;
    }
    try {
      long unit = unitOf(count.toBigInteger().longValueExact());
      BigDecimal nanos = count.multiply(BigDecimal.valueOf(unit));
      // A fraction of a day is a rounded figure, and spreadsheets keep milliseconds.
      nanos = unit == Times.DAY ? nanos.setScale(-6, RoundingMode.HALF_UP) : nanos;
      long time = nanos.add(BigDecimal.valueOf(origin)).longValueExact();
      return unit == 0 || time < Times.MIN || time > Times.MAX
          ? null
          : new TimeText.Parsed(time, wall ? TimeText.NO_OFFSET : 0, true, -1, -1);
    } catch (ArithmeticException e) {
      return null;
    }
  }

  @Override
  void explain(int row, String text, BadCells bad) {
    if (!NumberText.isNumber(text)) {
      bad.add(row, text, "is not a number, as the other times are", NumberDecoder.CORRECT_THE_ROW);
    } else if (text.toLowerCase(Locale.ROOT).contains("e")) {
      bad.add(
          row, text, "has lost digits, as when a spreadsheet saves it", "use the original file");
    } else if (unitNanos == 0) {
      bad.add(
          row,
          text,
          "is not an epoch time from 1980 on",
          "correct the row, or give --time-unit s, ms, us, ns or excel");
    } else {
      bad.add(
          row,
          text,
          "is not a whole nanosecond from 1678 to 2261",
          "correct the row, or check --time-unit");
    }
  }
}
