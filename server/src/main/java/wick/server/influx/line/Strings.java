package wick.server.influx.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import wick.read.text.Swar;

/// The text between the quotes of a string field.
final class Strings {
  private Strings() {}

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

  /// Takes the escapes out in place, and returns the new end.
  static int unescape(byte[] bytes, int from, int to) {
    int at = from;
    long marks = 0;
    while (at < to && marks == 0) {
      marks = Swar.equalTo(Swar.word(bytes, at), '\\');
      at += Swar.firstMarked(marks);
    }
    int end = Math.min(at, to);
    while (at < to) {
      if (bytes[at] == '\\' && (bytes[at + 1] == '"' || bytes[at + 1] == '\\')) {
        at++;
      }
      bytes[end++] = bytes[at++];
    }
    return end;
  }
}
