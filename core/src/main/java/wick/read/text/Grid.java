package wick.read.text;

import org.jspecify.annotations.Nullable;

/// Where each cell of a chunk lies.
///
/// Cell `c` of row `r` is between the positions `marks[edges[c] + r * stride] + r * rowBytes` and
/// the same for `c + 1`. Rows of one width share their marks, with a stride of zero.
@SuppressWarnings("ArrayRecordComponent") // Grids are never compared.
record Grid(int rows, int[] marks, int[] edges, int stride, int rowBytes) {
  Cells cells(byte[] bytes, int column) {
    return new Cells(bytes, marks, edges[column], edges[column + 1], stride, rowBytes);
  }

  /// The grid in which the chunk's marks repeat those of its first row, or null if they do not.
  ///
  /// That is so unless some row is ragged, is quoted in its own way, or has marks within quotes.
  static @Nullable Grid ofRepeatingMarks(Chunk chunk, Marks marks, Dialect dialect, int width) {
    byte[] bytes = chunk.bytes;
    int[] at = marks.positions;
    int[] edges = new int[width + 1];
    for (int cell = 0; cell < width; cell++) {
      int edge = edges[cell] + 1;
      boolean quoted =
          edge + 2 < marks.count && bytes[at[edge]] == '"' && bytes[at[edge + 1]] == '"';
      edge += quoted ? 2 : 0;
      if (edge >= marks.count
          || bytes[at[edge]] != (cell < width - 1 ? dialect.separator() : dialect.lineEnd())) {
        return null;
      }
      edges[cell + 1] = edge;
    }
    int stride = edges[width];
    if ((marks.count - 1) % stride != 0 || !marks.repeatEvery(stride, bytes)) {
      return null;
    }
    for (int cell = 0; cell < width; cell++) {
      if (edges[cell + 1] - edges[cell] > 1
          && !quotesEnclose(bytes, at, edges[cell], marks.count - 1, stride)) {
        return null;
      }
    }
    return new Grid((marks.count - 1) / stride, at, edges, stride, 0);
  }

  /// Whether in every row the cell after mark `first` has nothing outside its quotes, bar a return.
  private static boolean quotesEnclose(byte[] bytes, int[] marks, int first, int end, int stride) {
    int wrong = 0;
    for (int mark = first; mark < end; mark += stride) {
      int afterQuote = marks[mark + 2] + 1;
      int gap = marks[mark + 3] - afterQuote;
      wrong |= (marks[mark + 1] - marks[mark] - 1) | (gap == 1 ? bytes[afterQuote] ^ '\r' : gap);
    }
    return wrong == 0;
  }
}
