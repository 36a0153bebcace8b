package wick.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import wick.data.Formulas;
import wick.data.Text;
import wick.data.TextColumn;

/// The cells of one column, placed as in a [Grid].
///
/// Decoders may load a few words past the end of any cell.
public final class Cells {
  final byte[] bytes;
  private final int[] marks;
  private final int before;
  private final int after;
  private final int stride;
  private final int rowBytes;

  /// The first cell lies between `marks[before]` and `marks[after]`.
  Cells(byte[] bytes, int[] marks, int before, int after, int stride, int rowBytes) {
    this.bytes = bytes;
    this.marks = marks;
    this.before = before;
    this.after = after;
    this.stride = stride;
    this.rowBytes = rowBytes;
  }

  /// Text from elsewhere, such as times that a Parquet file keeps as strings.
  public static Cells of(TextColumn column, int rows) {
    int[] bounds = new int[2 * rows];
    for (int row = 0; row < rows; row++) {
      bounds[2 * row] = column.start(row) - 1;
      bounds[2 * row + 1] = column.end(row);
    }
    byte[] padded = Arrays.copyOf(column.bytes(), column.bytes().length + Chunk.PADDING);
    return new Cells(padded, bounds, 0, 1, 2, 0);
  }

  /// The same text in every row.
  public static Cells constant(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return new Cells(
        Arrays.copyOf(utf8, utf8.length + Chunk.PADDING), new int[] {-1, utf8.length}, 0, 1, 0, 0);
  }

  boolean isConstant() {
    return stride == 0 && rowBytes == 0;
  }

  int start(int row) {
    return marks[before + row * stride] + row * rowBytes + 1;
  }

  int end(int row) {
    return marks[after + row * stride] + row * rowBytes;
  }

  static boolean isSpace(byte b) {
    return b == ' ' || b == '\t' || b == '\r';
  }

  /// Whether the cell has a space, a carriage return or a quote at either end.
  boolean isPadded(int row) {
    int start = start(row);
    int end = end(row);
    return end > start && (isPadding(bytes[start]) || isPadding(bytes[end - 1]));
  }

  private static boolean isPadding(byte b) {
    return b == '"' || isSpace(b);
  }

  /// For numbers and times, which hold no quotes of their own.
  Cells trimmed(int rows, int[] room) {
    if (after - before == 3) { // The two marks between are the cell's quotes.
      return new Cells(bytes, marks, before + 1, after - 1, stride, rowBytes);
    }
    // Rows of a fixed width all have the first one's padding.
    for (int row = 0; row < (stride == 0 ? 1 : rows); row++) {
      int start = start(row);
      int end = end(row);
      while (start < end && isSpace(bytes[end - 1])) {
        end--;
      }
      while (start < end && isSpace(bytes[start])) {
        start++;
      }
      int quoted = end - start >= 2 && bytes[start] == '"' && bytes[end - 1] == '"' ? 1 : 0;
      room[2 * row] = start + quoted - 1;
      room[2 * row + 1] = end - quoted;
    }
    return new Cells(bytes, room, 0, 1, stride == 0 ? 0 : 2, rowBytes);
  }

  /// What the cell says. Spaces at its ends count only within quotes.
  public String text(int row) {
    return unquote(new String(bytes, start(row), end(row) - start(row), UTF_8));
  }

  /// Whether the cell's bytes are text, so that [#text] loses nothing.
  boolean isUtf8(int row) {
    try {
      UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start(row), end(row) - start(row)));
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  static String unquote(String raw) {
    String text = Text.strip(raw);
    if (text.length() >= 2 && text.startsWith("\"") && text.endsWith("\"")) {
      text = text.substring(1, text.length() - 1).replace("\"\"", "\"");
    }
    return text.startsWith("'") ? Formulas.unguard(text) : text;
  }
}
