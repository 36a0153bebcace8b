package wick.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import wick.data.Limits;
import wick.data.Text;

/// Cuts a chunk into a grid of cells, without copying any.
///
/// It first finds every mark. Most chunks have no quotes and the same number of cells in each row,
/// and then the marks are the grid. Otherwise a [RowCursor] builds one.
public final class Tokenizer {
  /// A row that is not in the grid, with its line counted from the chunk's first as 0.
  public record Misfit(int line, String text, String problem) {}

  private final Marks marks = new Marks();
  private final List<Misfit> misfits = new ArrayList<>();
  private Chunk chunk = new Chunk();
  private int[] irregularGrid = {};
  private int[] rowLines = {};
  private int[][] trimmedBounds = {};
  private boolean regular;
  private boolean endsInQuotes;
  private int width;
  private int rows;
  private int lines;

  /// Cuts the chunk into rows of `cells` cells. Empty cells beyond those are let pass.
  public void tokenize(Chunk source, Dialect dialect, int cells) {
    chunk = source;
    width = cells;
    misfits.clear();
    endsInQuotes = false;
    marks.find(chunk, dialect);
    rows = lines = (marks.count - 1) / width;
    regular = rows * width == marks.count - 1 && isRegular(dialect);
    if (!regular) {
      buildGrid(new RowCursor(chunk, marks, dialect));
    }
  }

  private boolean isRegular(Dialect dialect) {
    byte[] bytes = chunk.bytes;
    int[] positions = marks.positions;
    int wrong = 0;
    for (int cell = 1; cell <= width; cell++) {
      int expected = cell < width ? dialect.separator() : dialect.lineEnd();
      for (int row = 0; row < rows; row++) {
        wrong |= bytes[positions[row * width + cell]] ^ expected;
      }
      if (wrong != 0) {
        return false;
      }
    }
    return true;
  }

  private void buildGrid(RowCursor row) {
    int stride = width + 1;
    int most = marks.count / width + 1;
    if (irregularGrid.length < most * stride || rowLines.length < most) {
      irregularGrid = new int[most * stride];
      rowLines = new int[most];
    }
    rows = 0;
    for (int line = 0; row.next(); line = row.lines) {
      boolean fits = row.cells == width || (row.cells > width && row.isEmptyFrom(width));
      if (fits && row.fault == RowCursor.Fault.NONE) {
        System.arraycopy(row.bounds, 0, irregularGrid, rows * stride, stride);
        rowLines[rows++] = line;
      } else if (row.fault != RowCursor.Fault.NONE || !row.isEmptyFrom(0)) {
        endsInQuotes |= row.fault == RowCursor.Fault.UNCLOSED;
        misfits.add(new Misfit(line, text(row.start(), row.end()), problem(row)));
      }
    }
    lines = row.lines;
  }

  private String problem(RowCursor row) {
    return switch (row.fault) {
      case UNCLOSED -> "a quote is opened and never closed";
      case STRAY -> "a quoted cell does not end at its closing quote";
      case NONE -> "the row has " + Text.count(row.cells, "cell") + " where others have " + width;
    };
  }

  /// Where the last row ends that is sure to be whole, given that more text follows the chunk.
  int endOfWholeRows(Chunk source, Dialect dialect) {
    marks.find(source, dialect);
    RowCursor row = new RowCursor(source, marks, dialect);
    while (row.next()) {
      // Past the limit the quote is taken as never closed, and its row as bad.
      if (row.fault == RowCursor.Fault.UNCLOSED
          && source.end - row.start() <= Limits.LINE_BYTES / 2) {
        return row.start();
      }
    }
    return source.end;
  }

  public int rows() {
    return rows;
  }

  public int lines() {
    return lines;
  }

  public List<Misfit> misfits() {
    return misfits;
  }

  /// Whether a quote was still open at the end, as when a chunk is cut within a cell.
  public boolean endsInQuotes() {
    return endsInQuotes;
  }

  /// A column's cells as they stand, with any quotes and spaces.
  public Cells cells(int column) {
    return regular
        ? new Cells(chunk.bytes, marks.positions, column, width)
        : new Cells(chunk.bytes, irregularGrid, column, width + 1);
  }

  /// A column's cells, less their quotes and spaces where the file is seen to use those.
  public Cells trimmedCells(int column) {
    Cells cells = cells(column);
    if (rows == 0 || (regular && !cells.isPadded(0))) {
      return cells;
    }
    if (trimmedBounds.length < width) {
      trimmedBounds = new int[width][0];
    }
    if (trimmedBounds[column].length < 2 * rows) {
      trimmedBounds[column] = new int[3 * rows];
    }
    return cells.trimmed(rows, trimmedBounds[column]);
  }

  /// The row's line, counted from the chunk's first as 0.
  public int line(int row) {
    return regular ? row : rowLines[row];
  }

  public String text(int row) {
    return text(cells(0).start(row), cells(width - 1).end(row));
  }

  private String text(int from, int to) {
    return new String(chunk.bytes, from, to - from, UTF_8).stripTrailing();
  }
}
