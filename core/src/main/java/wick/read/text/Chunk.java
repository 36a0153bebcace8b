package wick.read.text;

import java.util.Arrays;
import wick.data.Limits;
import wick.data.Text;
import wick.data.WickException;

/// Whole lines of a file, in a buffer that one thread fills again and again.
public final class Chunk {
  /// Bytes past the end that readers may load and ignore.
  static final int PADDING = 80;

  byte[] bytes = new byte[PADDING];
  int start;
  int end;
  int index;

  /// The chunk's place in its file, from 0. It is set even if reading the chunk then fails.
  public int index() {
    return index;
  }

  /// Makes room for `length` bytes and a line end, keeping what there is.
  void reserve(int length) {
    if (bytes.length < length + PADDING) {
      bytes = Arrays.copyOf(bytes, length + length / 8 + PADDING);
    }
  }

  /// Gives the file's last line the line end that it may lack.
  void endLine(byte lineEnd) {
    if (end > start && bytes[end - 1] != lineEnd) {
      bytes[end++] = lineEnd;
    }
  }

  /// The first position of `value` in `[from, to)`, or -1.
  int find(byte value, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] == value) {
        return at;
      }
    }
    return -1;
  }

  /// False only if it has none. It may look a few bytes past the end.
  boolean mayHoldQuotes() {
    long found = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      found |= Swar.equalTo(Swar.word(bytes, at), '"');
    }
    return found != 0;
  }

  static WickException lineTooLong() {
    return new WickException(
        Text.format("a line is longer than %,d bytes", Limits.LINE_BYTES),
        "check that this is a text file with one tick a line");
  }
}
