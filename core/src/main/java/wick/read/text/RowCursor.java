package wick.read.text;

import java.util.Arrays;

/// Walks a chunk's marks row by row, minding quotes as RFC 4180 has them.
///
/// A quote opens a cell only at the cell's start. Anywhere else it is an ordinary character.
final class RowCursor {
  /// What is wrong with a row's quotes.
  enum Fault {
    NONE,
    /// The chunk ends within quotes.
    UNCLOSED,
    /// The next quote is on a later line, and does not end a cell.
    RUNAWAY,
    /// Text follows the closing quote.
    STRAY
  }

  private final byte[] bytes;
  private final int[] marks;
  private final int markCount;
  private final byte separator;
  private final byte lineEnd;
  private int nextMark = 1;

  /// The position before the row, then that of the end of each cell.
  int[] bounds = new int[16];

  int cells;

  /// A row with a fault ends at its next line end, so that it takes no good rows with it.
  Fault fault = Fault.NONE;

  /// Line ends passed, those within quotes too.
  int lines;

  RowCursor(Chunk chunk, Marks marks, Dialect dialect) {
    this.bytes = chunk.bytes;
    this.marks = marks.positions;
    this.markCount = marks.count;
    this.separator = dialect.separator();
    this.lineEnd = dialect.lineEnd();
  }

  boolean next() {
    if (nextMark == markCount) {
      return false;
    }
    int mark = nextMark;
    int cellStart = marks[mark - 1] + 1;
    int count = 0;
    bounds[0] = cellStart - 1;
    fault = Fault.NONE;
    while (true) {
      int at = marks[mark++];
      byte found = bytes[at];
      if (found == '"') {
        if (fault == Fault.NONE && isBlank(cellStart, at)) {
          mark = afterClosingQuote(mark);
        }
        continue;
      }
      if (++count == bounds.length) {
        bounds = Arrays.copyOf(bounds, 2 * count);
      }
      bounds[count] = at;
      cellStart = at + 1;
      if (found == lineEnd) {
        cells = count;
        nextMark = mark;
        lines++;
        return true;
      }
    }
  }

  private int afterClosingQuote(int firstInside) {
    int linesInside = 0;
    // The last mark is a line end, so a quote always has a mark after it.
    for (int mark = firstInside; mark < markCount; mark++) {
      int at = marks[mark];
      if (bytes[at] != '"') {
        linesInside += bytes[at] == lineEnd ? 1 : 0;
      } else if (bytes[at + 1] == '"') {
        mark++;
      } else if (bytes[marks[mark + 1]] != '"' && isBlank(at + 1, marks[mark + 1])) {
        lines += linesInside;
        return mark + 1;
      } else {
        fault = linesInside == 0 ? Fault.STRAY : Fault.RUNAWAY;
        return firstInside;
      }
    }
    fault = Fault.UNCLOSED;
    return firstInside;
  }

  int start() {
    return bounds[0] + 1;
  }

  /// The position of the row's line end.
  int end() {
    return bounds[cells];
  }

  /// Whether the cells from `first` on hold nothing.
  boolean isEmptyFrom(int first) {
    for (int at = bounds[first] + 1; at < end(); at++) {
      if (!Cells.isSpace(bytes[at]) && bytes[at] != separator && bytes[at] != '"') {
        return false;
      }
    }
    return true;
  }

  private boolean isBlank(int from, int to) {
    for (int at = from; at < to; at++) {
      if (!Cells.isSpace(bytes[at])) {
        return false;
      }
    }
    return true;
  }
}
