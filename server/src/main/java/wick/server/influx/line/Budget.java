package wick.server.influx.line;

import wick.data.Text;
import wick.data.TooLargeException;

/// Keeps a parser's memory in step with its request, and estimates what it holds afterwards.
final class Budget {
  /// What the objects and table entries of a name take, roughly.
  private static final int BYTES_A_NAME = 128;

  private long heldBytes;
  private long mostCells;
  private long cells;
  private int names;

  void start(int bodyBytes) {
    mostCells = LineLimits.cells(bodyBytes);
    cells = 0;
    names = 0;
  }

  void addCells(long count) {
    cells += count;
    if (cells > mostCells) {
      throw new TooLargeException(
          Text.format(
              "the lines share so few tags and fields that their rows would have over %,d cells",
              mostCells));
    }
  }

  /// Counts a series, a tag's value or a column that is new to the parser.
  void addName(int length) {
    hold(BYTES_A_NAME + 3L * length);
    if (++names > LineLimits.NAMES) {
      throw new TooLargeException(
          Text.format(
              "the request has more than %,d distinct series, tag values and columns",
              LineLimits.NAMES));
    }
  }

  void hold(long bytes) {
    heldBytes += bytes;
  }

  long heldBytes() {
    return heldBytes;
  }
}
