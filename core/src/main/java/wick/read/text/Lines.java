package wick.read.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Limits;
import wick.data.Text;
import wick.data.WickException;

/// A text file's rows as strings, one by one, for working out how to read it.
public final class Lines {
  /// A row, with where it starts and how many lines come before it.
  public record Row(List<String> cells, long offset, long line) {}

  private static final int CHUNK_BYTES = 4096;

  private final StreamChunks chunks;
  private final Dialect dialect;
  private final Chunk chunk = new Chunk();
  private final Marks marks = new Marks();
  private @Nullable RowCursor cursor;
  private long chunkOffset;
  private long chunkLine;

  /// The caller closes `in`.
  public Lines(InputStream in, Dialect dialect) {
    this.chunks = new StreamChunks(in, dialect, CHUNK_BYTES, true);
    this.dialect = dialect;
  }

  /// Whether a line that is not a good row is a comment, or a rule such as `-----`.
  public static boolean isRemark(String line) {
    String text = Text.strip(line);
    return text.startsWith("# ")
        || text.startsWith("\"# ")
        || (text.startsWith("#") && !hasDigit(text))
        || Text.lettersAndDigits(text).isEmpty();
  }

  private static boolean hasDigit(String text) {
    return text.chars().anyMatch(Character::isDigit);
  }

  /// The next row that is not blank, or null after the last.
  public @Nullable Row next() throws IOException {
    while (true) {
      if (cursor != null) {
        for (int line = cursor.lines; cursor.next(); line = cursor.lines) {
          if (!cursor.isEmptyFrom(0)) {
            return new Row(cells(cursor), chunkOffset + cursor.start(), chunkLine + line);
          }
        }
        chunkOffset += chunk.end;
        chunkLine += cursor.lines;
        cursor = null;
      }
      if (!chunks.next(chunk)) {
        return null;
      }
      marks.find(chunk, chunk.end, dialect);
      cursor = new RowCursor(chunk, marks, dialect);
    }
  }

  private List<String> cells(RowCursor row) {
    if (row.cells > Limits.COLUMNS) {
      throw new WickException(
          Text.format("a row has %,d cells, and the limit is %,d", row.cells, Limits.COLUMNS),
          "check that this is a text file with one tick a line");
    }
    Cells cells = new Cells(chunk.bytes, row.bounds, 0, 1, 1, 0);
    List<String> texts = new ArrayList<>(row.cells);
    for (int cell = 0; cell < row.cells; cell++) {
      texts.add(Text.strip(cells.text(cell)));
    }
    return texts;
  }
}
