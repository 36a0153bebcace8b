package wick.server.influx.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import wick.data.TextColumn;
import wick.read.text.Swar;

/// The text between the quotes of a string field. Its cell is the [Pair] of its ends.
final class Strings {
  /// Marks the cell of a string that may have escapes. No place in a body has this bit.
  private static final long ESCAPED = 1L << 62;

  private Strings() {}

  static long withEscapes(int from, int to) {
    return Pair.of(from, to) | ESCAPED;
  }

  /// Sets a row to the text of a cell, which may be empty. Spoils the cell's bytes in the body.
  static void copy(long cell, byte[] body, TextColumn column, int row) {
    int from = Pair.first(cell & ~(Grid.EMPTY | ESCAPED));
    int to = Pair.second(cell);
    column.set(row, body, from, (cell & ESCAPED) == 0 ? to : unescape(body, from, to));
  }

  /// The first quote, backslash, control character or byte that is not ASCII.
  static int endOfPlain(byte[] bytes, int from) {
    for (int at = from; ; at += Long.BYTES) {
      long word = Swar.word(bytes, at);
      long marks =
          Swar.equalTo(word, '"')
              | Swar.equalTo(word, '\\')
              | Swar.below(word, ' ')
              | (word & Swar.HIGH_BITS);
      if (marks != 0) {
        return at + Swar.firstMarked(marks);
      }
    }
  }

  /// The place of the closing quote of the string whose text starts at `from`, or else `limit`.
  static int end(byte[] bytes, int from, int limit) {
    int at = from;
    while (at < limit) {
      long word = Swar.word(bytes, at);
      long marks = Swar.equalTo(word, '"') | Swar.equalTo(word, '\\');
      at += Swar.firstMarked(marks);
      if (marks != 0) {
        if (bytes[at] == '"') {
          break;
        }
        at += 2;
      }
    }
    return Math.min(at, limit);
  }

  static boolean isUtf8(byte[] bytes, int from, int to) {
    long all = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      all |= Swar.word(bytes, at) & Swar.firstBytes(to - at);
    }
    if ((all & Swar.HIGH_BITS) == 0) {
      return true;
    }
    byte[] again = new String(bytes, from, to - from, UTF_8).getBytes(UTF_8);
    return Arrays.equals(again, 0, again.length, bytes, from, to);
  }

  /// The bytes that the text has without its escapes.
  static int length(byte[] bytes, int from, int to) {
    return unescape(Arrays.copyOfRange(bytes, from, to), 0, to - from);
  }

  /// Takes the escapes out in place, and returns the new end.
  private static int unescape(byte[] bytes, int from, int to) {
    int at = from;
    int end = from;
    while (at < to) {
      if (bytes[at] == '\\' && (bytes[at + 1] == '"' || bytes[at + 1] == '\\')) {
        at++;
      }
      bytes[end++] = bytes[at++];
    }
    return end;
  }
}
