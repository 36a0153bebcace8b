package wick.read;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.read.text.Cells;
import wick.read.text.Tokenizer;

/// One chunk of a file as rows of cells. A column comes as text, or ready typed from Parquet.
interface Table {
  int rows();

  /// The cells as they stand.
  Cells cells(int cell);

  /// The cells for reading as numbers or times.
  Cells trimmedCells(int cell);

  /// The column, if the file gives it typed.
  @Nullable Column typed(int cell);

  /// Whether a typed column of times is on the wall clock.
  boolean isWallTime(int cell);

  /// The row's line, counted from the chunk's first as 0.
  int line(int row);

  String text(int row);

  /// How many lines the chunk has, rows or not.
  int lines();

  /// The lines that could not be cut into a row.
  List<Tokenizer.Misfit> misfits();
}
