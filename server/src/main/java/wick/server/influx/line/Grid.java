package wick.server.influx.line;

import java.util.Arrays;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.SymbolColumn;
import wick.data.Text;
import wick.data.TextColumn;
import wick.data.TooLargeException;

/// One measurement's cells in the present request, row after row.
///
/// Every type is kept as a long, so that storing a cell takes a few instructions: a double as its
/// bits, a tag as its code, and a string as its place in the body. A column gets the next place in
/// the rows when it is first used. Place 0 is the time.
final class Grid {
  /// Also a null time or integer, the null code in its low half, and the double -0, which no line
  /// gives.
  static final long EMPTY = LongColumn.NULL;

  private static final long NAN_BITS = Double.doubleToRawLongBits(Double.NaN);

  private final String measurement;
  private final Budget budget;

  /// Each column's place, with 0 for none.
  private int[] places = {};

  /// The column at each place.
  private int[] columns = {};

  private long[] cells = {};
  private int stride = 1;
  private int width = 1;
  private int rows;

  /// Where the open row starts, and the width before it.
  private int rowStart;

  private int closedWidth = 1;
  private long cellsSpent;

  Grid(String measurement, Budget budget) {
    this.measurement = measurement;
    this.budget = budget;
  }

  /// Makes room for column numbers below `count`.
  void expectColumns(int count) {
    if (count > places.length) {
      places = Arrays.copyOf(places, 2 * count);
      columns = Arrays.copyOf(columns, 2 * count + 1);
    }
  }

  void openRow() {
    if (rowStart + stride > cells.length) {
      layOut(stride, rows + (rows >> 1) + 1);
    }
  }

  /// A row's second cell in a column replaces its first.
  void put(int column, long cell) {
    int place = places[column];
    if (place == 0) {
      place = addPlace(column);
    }
    cells[rowStart + place] = cell;
  }

  void closeRow(long time) {
    cells[rowStart] = time;
    rowStart += stride;
    closedWidth = width;
    rows++;
  }

  /// Takes back the open row, with the columns that it was the first to use.
  void abandonRow() {
    Arrays.fill(cells, rowStart, rowStart + stride, EMPTY);
    narrowTo(closedWidth);
  }

  /// The next request is likely to be as wide as this one.
  void clear() {
    Arrays.fill(cells, 0, Math.min(rowStart + stride, cells.length), EMPTY);
    stride = width;
    narrowTo(1);
    closedWidth = 1;
    rows = 0;
    rowStart = 0;
    cellsSpent = 0;
  }

  int rows() {
    return rows;
  }

  int width() {
    return width;
  }

  int columnAt(int place) {
    return columns[place];
  }

  /// Counts the cells so far against the request's limit.
  void spend() {
    long total = (long) rows * width;
    budget.addCells(total - cellsSpent);
    cellsSpent = total;
  }

  /// Copies one place of every row to a column, which must have room.
  void copy(int place, Column column, byte[] body) {
    switch (column) {
      case DoubleColumn doubles -> copy(place, doubles.values());
      case SymbolColumn symbols -> copy(place, symbols.codes());
      case TextColumn text -> copyStrings(place, text, body);
      default -> copy(place, ((LongColumn) column).values());
    }
  }

  private void copy(int place, long[] values) {
    for (int row = 0; row < rows; row++) {
      values[row] = cells[row * stride + place];
    }
  }

  private void copy(int place, int[] codes) {
    for (int row = 0; row < rows; row++) {
      codes[row] = (int) cells[row * stride + place];
    }
  }

  private void copy(int place, double[] values) {
    for (int row = 0; row < rows; row++) {
      long cell = cells[row * stride + place];
      values[row] = Double.longBitsToDouble(cell == EMPTY ? NAN_BITS : cell);
    }
  }

  private void copyStrings(int place, TextColumn text, byte[] body) {
    int heldBefore = text.bytes().length;
    for (int row = 0; row < rows; row++) {
      Strings.copy(cells[row * stride + place], body, text, row);
    }
    budget.hold(text.bytes().length - heldBefore);
  }

  private int addPlace(int column) {
    if (width > LineLimits.COLUMNS) {
      throw new TooLargeException(
          Text.format(
              "measurement %s has more than %,d tags and fields",
              Text.quote(measurement), LineLimits.COLUMNS));
    }
    if (width == stride) {
      layOut(stride + (stride >> 2) + 1, rows + 1);
    }
    places[column] = width;
    columns[width] = column;
    return width++;
  }

  private void narrowTo(int narrower) {
    while (width > narrower) {
      places[columns[--width]] = 0;
    }
  }

  /// Moves the rows to a new array, with room for `capacity` of them at least.
  private void layOut(int widest, int capacity) {
    spend();
    long[] old = cells;
    int kept = Math.min(rows + 1, old.length / stride);
    cells = new long[widest * capacity];
    budget.hold((long) Long.BYTES * (cells.length - old.length));
    Arrays.fill(cells, EMPTY);
    for (int row = 0; row < kept; row++) {
      System.arraycopy(old, row * stride, cells, row * widest, width);
    }
    stride = widest;
    rowStart = rows * stride;
  }
}
