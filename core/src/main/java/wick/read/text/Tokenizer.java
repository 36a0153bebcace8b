package wick.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Limits;
import wick.data.Text;

/// Cuts a chunk into a grid of cells, without copying any.
///
/// It tries three ways, the quickest first. In lines of one fixed width, every row's cells are
/// where the first row's are. Otherwise it finds every mark, and if each row has the same ones,
/// those are the grid. Failing that, a [RowCursor] builds one.
public final class Tokenizer {
  /// A row that is not in the grid, with its line counted from the chunk's first as 0.
  public record Misfit(int line, String text, String problem) {}

  private final Marks marks = new Marks();
  private final List<Misfit> misfits = new ArrayList<>();
  private Chunk chunk = new Chunk();
  private Grid grid = new Grid(0, new int[0], new int[0], 0, 0);
  private int[] irregularMarks = {};
  private int[] rowLines = {};
  private int[][] trimmedBounds = {};
  private boolean irregular;
  private boolean endsInQuotes;
  private int width;
  private int lines;

  /// Cuts the chunk into rows of `cells` cells. Empty cells beyond those are let pass.
  public void tokenize(Chunk source, Dialect dialect, int cells) {
    chunk = source;
    width = cells;
    misfits.clear();
    endsInQuotes = false;
    Grid found = fixedGrid(dialect);
    if (found == null) {
      marks.find(chunk, chunk.end, dialect);
      found = Grid.ofRepeatingMarks(chunk, marks, dialect, width);
    }
    irregular = found == null;
    lines = found == null ? 0 : found.rows();
    grid = found == null ? irregularGrid(new RowCursor(chunk, marks, dialect)) : found;
  }

  private @Nullable Grid fixedGrid(Dialect dialect) {
    int lineBytes = FixedWidth.lineBytes(chunk, dialect);
    if (lineBytes == 0) {
      return null;
    }
    marks.find(chunk, chunk.start + lineBytes, dialect);
    Grid first = Grid.ofRepeatingMarks(chunk, marks, dialect, width);
    return first == null
        ? null
        : new Grid(
            (chunk.end - chunk.start) / lineBytes, first.marks(), first.edges(), 0, lineBytes);
  }

  private Grid irregularGrid(RowCursor row) {
    int stride = width + 1;
    int most = marks.count / width + 1;
    if (irregularMarks.length < most * stride || rowLines.length < most) {
      irregularMarks = new int[most * stride];
      rowLines = new int[most];
    }
    int rows = 0;
    for (int line = 0; row.next(); line = row.lines) {
      boolean fits = row.cells == width || (row.cells > width && row.isEmptyFrom(width));
      if (fits && row.fault == RowCursor.Fault.NONE) {
        System.arraycopy(row.bounds, 0, irregularMarks, rows * stride, stride);
        rowLines[rows++] = line;
      } else if (row.fault != RowCursor.Fault.NONE || !row.isEmptyFrom(0)) {
        endsInQuotes |= row.fault == RowCursor.Fault.UNCLOSED;
        misfits.add(new Misfit(line, text(row.start(), row.end()), problem(row)));
      }
    }
    lines = row.lines;
    return new Grid(rows, irregularMarks, Batch.allRows(stride), stride, 0);
  }

  private String problem(RowCursor row) {
    return switch (row.fault) {
      case UNCLOSED, RUNAWAY -> "a quote is opened and never closed";
      case STRAY -> "a quoted cell does not end at its closing quote";
      case NONE -> "the row has " + Text.count(row.cells, "cell") + " where others have " + width;
    };
  }

  /// Where the last row ends that is sure to be whole, given that more text follows the chunk.
  int endOfWholeRows(Chunk source, Dialect dialect) {
    marks.find(source, source.end, dialect);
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
    return grid.rows();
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
    return grid.cells(chunk.bytes, column);
  }

  /// A column's cells, less their quotes and spaces where the file is seen to use those.
  public Cells trimmedCells(int column) {
    Cells cells = cells(column);
    int rows = grid.rows();
    if (rows == 0 || (!irregular && !cells.isPadded(0))) {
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
    return irregular ? rowLines[row] : row;
  }

  public String text(int row) {
    return text(cells(0).start(row), cells(width - 1).end(row));
  }

  private String text(int from, int to) {
    return new String(chunk.bytes, from, to - from, UTF_8).stripTrailing();
  }
}
