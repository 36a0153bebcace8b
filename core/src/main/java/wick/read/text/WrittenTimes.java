package wick.read.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import wick.data.LongColumn;
import wick.data.Stints;
import wick.data.Text;
import wick.data.TimeText;
import wick.data.Times;

/// Times written as a date, a clock and perhaps an offset.
///
/// The plain parser reads a row, and shows where its clock is. Rows with a date seen before and the
/// same ending then need only their clock read.
final class WrittenTimes extends TimeDecoder {
  private static final int MAX_LEARNT_BYTES = 16;
  private static final int DATE_SLOTS = 512;
  private static final long COLONS = 0x00003A00003A0000L;
  private static final long COLON_BYTES = 0x0000FF0000FF0000L;

  private static final long PAIR_BYTES = 0x00FF0000FF0000FFL;

  /// Sets the high bit of an hour from 24, and of a minute or second from 60.
  private static final long TO_OVERFLOW = (128 - 24) | ((128L - 60) << 24) | ((128L - 60) << 48);

  private final Function<String, TimeText.@Nullable Parsed> parser;
  private final String datePrefix;

  /// For each slot, the two words of a date's text and its midnight. Made on the second date.
  private long[] knownDates = {};

  private int dateLength = -1;
  private long dateMask0;
  private long dateMask1;
  private long date0;
  private long date1;
  private long midnight;
  private int endingLength;
  private long endingMask0;
  private long endingMask1;
  private long ending0;
  private long ending1;
  private long offset;
  private boolean wall;

  WrittenTimes(Function<String, TimeText.@Nullable Parsed> parser, String datePrefix) {
    this.parser = parser;
    this.datePrefix = datePrefix;
  }

  @Override
  public void decode(
      Cells cells, @Nullable Cells dates, int rows, long[] out, boolean[] isWall, BadCells bad) {
    int stints = 0;
    for (int row = 0; row < rows; ) {
      boolean byMinute = dates == null && Stints.stillPay(stints++, row);
      int to = byMinute ? row + 1 : rows;
      int stop =
          dates == null
              ? decodeJoined(cells, row, to, out)
              : decodeApart(cells, dates, row, to, out);
      boolean known = stop == to;
      stop = known && byMinute ? decodeSameMinute(cells, row, rows, out) : stop;
      Arrays.fill(isWall, row, stop, wall);
      row = stop;
      if (!known) {
        decodeAndLearn(cells, dates, row++, out, isWall, bad);
      }
    }
  }

  /// Reads the rows after `model` that differ from it only in their seconds and microseconds.
  /// Returns the first that differs in more.
  private int decodeSameMinute(Cells cells, int model, int to, long[] out) {
    byte[] bytes = cells.bytes;
    int first = cells.start(model);
    int length = cells.end(model) - first;
    int clockAt = dateLength;
    int tailBytes = length - clockAt - 8;
    int decimals = Math.max(0, tailBytes - endingLength - 1);
    long clock = Swar.word(bytes, first + clockAt);
    if (tailBytes < endingLength
        || tailBytes > 8
        || decimals > 6
        || (clock & COLON_BYTES) != COLONS) {
      return model + 1;
    }
    long tail = Swar.word(bytes, first + clockAt + 8);
    long fixedInTail = Swar.firstBytes(tailBytes) & ~(Swar.firstBytes(decimals) << 8);
    long digitBytes = Swar.firstBytes(2 + decimals);
    long minute = out[model] - Math.floorMod(out[model] + offset, Times.MINUTE);
    for (int row = model + 1; row < to; row++) {
      int start = cells.start(row);
      long rowClock = Swar.word(bytes, start + clockAt);
      long rowTail = Swar.word(bytes, start + clockAt + 8);
      long values = (((rowClock >>> 48) | ((rowTail >>> 8) << 16)) ^ Swar.ZEROS) & digitBytes;
      long micros = Swar.number(values);
      long change =
          ((Swar.word(bytes, start) & dateMask0) ^ date0)
              | ((Swar.word(bytes, start + 8) & dateMask1) ^ date1)
              | ((rowClock ^ clock) << 16)
              | ((rowTail ^ tail) & fixedInTail);
      if ((change | Swar.nonDigits(values)) != 0
          || micros >= 60_000_000
          || cells.end(row) - start != length) {
        return row;
      }
      out[row] = minute + micros * Times.MICRO;
    }
    return to;
  }

  /// Reads rows until one is not of a learnt form, and returns that row.
  private int decodeJoined(Cells cells, int from, int to, long[] out) {
    byte[] bytes = cells.bytes;
    int row = from;
    for (; row < to && dateLength >= 0; row++) {
      int start = cells.start(row);
      long clock = clock(bytes, start + dateLength, cells.end(row));
      if (clock < 0 || !recall(bytes, start)) {
        break;
      }
      out[row] = midnight + clock - offset;
    }
    return row;
  }

  private int decodeApart(Cells clocks, Cells dates, int from, int to, long[] out) {
    int row = from;
    for (; row < to && dates.end(row) - dates.start(row) == dateLength; row++) {
      long clock = clock(clocks.bytes, clocks.start(row), clocks.end(row));
      if (clock < 0 || !recall(dates.bytes, dates.start(row))) {
        break;
      }
      out[row] = midnight + clock - offset;
    }
    return row;
  }

  /// Sets [#midnight] if the date at `start` has been seen before.
  private boolean recall(byte[] bytes, int start) {
    long word0 = Swar.word(bytes, start) & dateMask0;
    long word1 = Swar.word(bytes, start + 8) & dateMask1;
    if (word0 == date0 && word1 == date1) {
      return true;
    }
    int slot = slotOf(word0, word1);
    if (knownDates.length == 0
        || knownDates[slot] != word0
        || knownDates[slot + 1] != word1
        || word0 == 0) {
      return false;
    }
    date0 = word0;
    date1 = word1;
    midnight = knownDates[slot + 2];
    return true;
  }

  private static int slotOf(long word0, long word1) {
    long mixed = (word0 * 0x9E3779B97F4A7C15L + word1) * 0xC2B2AE3D27D4EB4FL;
    return 3 * (int) (mixed >>> (Long.numberOfLeadingZeros(DATE_SLOTS) + 1));
  }

  /// Nanoseconds since midnight, or a negative number unless a clock and the learnt ending follow.
  private long clock(byte[] bytes, int start, int cellEnd) {
    int end = cellEnd - endingLength;
    int length = end - start;
    if (length < 5 || (endingLength > 0 && !hasEnding(bytes, end))) {
      return -1;
    }
    long word = Swar.word(bytes, start);
    if ((word & COLON_BYTES) != COLONS || length < 8) {
      return unusualClock(bytes, start, length);
    }
    long fraction =
        length == 8 ? 0 : bytes[start + 8] == '.' ? Swar.nanos(bytes, start + 9, length - 9) : -1;
    return fraction < 0 ? -1 : hoursMinutesSeconds(word, fraction);
  }

  private boolean hasEnding(byte[] bytes, int at) {
    return (Swar.word(bytes, at) & endingMask0) == ending0
        && (Swar.word(bytes, at + 8) & endingMask1) == ending1;
  }

  /// `13:45`, `134507`, `134507120`, `134507.12` and `134507 1200000`.
  private static long unusualClock(byte[] bytes, int start, int length) {
    long word = Swar.word(bytes, start);
    if (length == 5) {
      long zeroSeconds = 0x30303AL << 40;
      return bytes[start + 2] == ':'
          ? hoursMinutesSeconds((word & Swar.firstBytes(5)) | zeroSeconds, 0)
          : -1;
    }
    boolean marked = bytes[start + 6] == '.' || bytes[start + 6] == ' ';
    long fraction =
        length == 6
            ? 0
            : marked
                ? Swar.nanos(bytes, start + 7, length - 7)
                : length == 9 ? Swar.nanos(bytes, start + 6, 3) : -1;
    long spread = (word & 0xFFFF) | ((word & 0xFFFF0000L) << 8) | ((word & 0xFFFF00000000L) << 16);
    return fraction < 0 ? -1 : hoursMinutesSeconds(spread, fraction);
  }

  /// Reads `HH?MM?SS`, whatever stands between the pairs.
  private static long hoursMinutesSeconds(long word, long fraction) {
    long values = (word ^ Swar.ZEROS) & ~COLON_BYTES;
    // Each pair's value lands in its first byte.
    long pairs = (values * 10 + (values >>> 8)) & PAIR_BYTES;
    if ((Swar.nonDigits(values) | ((pairs + TO_OVERFLOW) & Swar.HIGH_BITS)) != 0) {
      return -1;
    }
    // One multiplication sums the hours and minutes, as seconds, in bits 24 to 47.
    long seconds = (((pairs * ((3600L << 24) + 60)) >>> 24) & 0xFFFFFF) + (pairs >>> 48);
    return seconds * Times.SECOND + fraction;
  }

  private void decodeAndLearn(
      Cells cells, @Nullable Cells dates, int row, long[] out, boolean[] isWall, BadCells bad) {
    String cell = Text.strip(cells.text(row));
    String date = dates == null ? "" : Text.strip(dates.text(row));
    // A date with no time of day is a row with no time, not one at midnight.
    String text = dates == null || cell.isEmpty() ? cell : (date + " " + cell).strip();
    TimeText.Parsed parsed = decodePlainly(text, row, out, isWall, bad);
    // Positions in the text are positions in the cell only if each byte became one character.
    if (parsed == null
        || parsed.clockStart() < 0
        || cell.length() != cells.end(row) - cells.start(row)) {
      return;
    }
    int clockStart = parsed.clockStart() - datePrefix.length();
    int ending = text.length() + datePrefix.length() - parsed.clockEnd();
    if (dates == null) {
      learn(parsed, cells, row, clockStart, cells, ending);
    } else if (clockStart == date.length() + 1
        && date.length() == dates.end(row) - dates.start(row)) {
      learn(parsed, dates, row, date.length(), cells, ending);
    }
  }

  private void learn(
      TimeText.Parsed parsed, Cells dates, int row, int dateBytes, Cells clocks, int endingBytes) {
    if (dateBytes > MAX_LEARNT_BYTES || endingBytes > MAX_LEARNT_BYTES) {
      return;
    }
    if (dateLength >= 0) {
      if (knownDates.length == 0) {
        knownDates = new long[3 * DATE_SLOTS];
      }
      remember();
    }
    dateLength = dateBytes;
    dateMask0 = Swar.firstBytes(dateBytes);
    dateMask1 = Swar.firstBytes(dateBytes - 8);
    date0 = Swar.word(dates.bytes, dates.start(row)) & dateMask0;
    date1 = Swar.word(dates.bytes, dates.start(row) + 8) & dateMask1;
    midnight = parsed.wall() - Math.floorMod(parsed.wall(), Times.DAY);
    if (knownDates.length > 0) {
      remember();
    }
    endingLength = endingBytes;
    endingMask0 = Swar.firstBytes(endingBytes);
    endingMask1 = Swar.firstBytes(endingBytes - 8);
    ending0 = Swar.word(clocks.bytes, clocks.end(row) - endingBytes) & endingMask0;
    ending1 = Swar.word(clocks.bytes, clocks.end(row) - endingBytes + 8) & endingMask1;
    wall = parsed.offset() == TimeText.NO_OFFSET;
    offset = wall ? 0 : parsed.offset();
  }

  private void remember() {
    int slot = slotOf(date0, date1);
    knownDates[slot] = date0;
    knownDates[slot + 1] = date1;
    knownDates[slot + 2] = midnight;
  }

  @Override
  public TimeText.@Nullable Parsed parse(String text) {
    return text.isEmpty() ? null : parser.apply(datePrefix + text);
  }

  static TimeText.@Nullable Parsed parse(String text, DateTimeFormatter pattern) {
    try {
      TemporalAccessor fields = pattern.parse(text);
      long day = Times.of(LocalDate.from(fields));
      LocalTime clock = fields.query(TemporalQueries.localTime());
      if (day == LongColumn.NULL
          || (clock == null && fields.isSupported(ChronoField.HOUR_OF_AMPM))) {
        return null;
      }
      long wall = day + (clock == null ? 0 : clock.toNanoOfDay());
      boolean zoned = clock != null && fields.query(TemporalQueries.zone()) != null;
      long offset = zoned ? wall - Times.of(Instant.from(fields)) : TimeText.NO_OFFSET;
      return new TimeText.Parsed(wall, offset, clock != null, -1, -1);
    } catch (DateTimeException e) {
      return null;
    }
  }

  @Override
  void explain(int row, String text, BadCells bad) {
    bad.add(
        row,
        text,
        "is not a date and time from 1678 to 2261, spelt as in the other rows",
        "correct the row, or give its pattern with --time-format");
  }
}
