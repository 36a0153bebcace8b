package wick.read.text;

import org.jspecify.annotations.Nullable;
import wick.data.LongColumn;
import wick.data.NumberText;
import wick.data.TimeText;

/// Cells to times. A decoder learns as it goes, so each column of each file has its own.
public abstract sealed class TimeDecoder permits WrittenTimes, CountedTimes {
  /// Reads a column. `dates` is for files that keep the date in a column of its own.
  ///
  /// A time that names no offset is left as on the wall clock, and flagged in `isWall`.
  public abstract void decode(
      Cells cells, @Nullable Cells dates, int rows, long[] out, boolean[] isWall, BadCells bad);

  /// Reads times that a Parquet file keeps as integers.
  public void decode(long[] counts, int rows, long[] out, boolean[] isWall, BadCells bad) {
    for (int row = 0; row < rows; row++) {
      long time = fromCount(counts[row]);
      if (time >= 0) {
        out[row] = time;
        isWall[row] = false;
      } else {
        decodePlainly(
            counts[row] == LongColumn.NULL ? "" : Long.toString(counts[row]),
            row,
            out,
            isWall,
            bad);
      }
    }
  }

  /// The instant that a count since 1970 stands for, or -1 to have it read the plain way.
  long fromCount(long count) {
    return -1;
  }

  /// Reads one cell the plain way. Null if it is not a time.
  public abstract TimeText.@Nullable Parsed parse(String text);

  /// Why [#parse] does not read `text`, and what to do about it.
  abstract void explain(int row, String text, BadCells bad);

  /// Reads one cell the plain way into `out`, and returns what it said.
  final TimeText.@Nullable Parsed decodePlainly(
      String text, int row, long[] out, boolean[] isWall, BadCells bad) {
    TimeText.Parsed parsed = parse(text);
    isWall[row] = parsed != null && parsed.offset() == TimeText.NO_OFFSET;
    if (parsed != null) {
      out[row] = isWall[row] ? parsed.wall() : parsed.wall() - parsed.offset();
      return parsed;
    }
    out[row] = LongColumn.NULL;
    if (!NumberText.isNull(text)) {
      explain(row, text, bad);
    }
    return null;
  }
}
