package wick.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/// UTF-8 text that grows as values are printed into it. One thread uses it at a time.
public final class Printout {
  private byte[] bytes = new byte[64];
  private int size;

  public void append(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    append(utf8, 0, utf8.length);
  }

  public void append(byte[] utf8, int from, int to) {
    reserve(to - from);
    System.arraycopy(utf8, from, bytes, size, to - from);
    size += to - from;
  }

  /// Appends one of [Words]. All eight bytes are stored, as that is one instruction; the next
  /// append overwrites the surplus.
  public void appendWord(long word) {
    reserve(Long.BYTES);
    Words.IN_BYTES.set(bytes, size, word);
    size += Words.length(word);
  }

  /// Appends words `[from, to)` as far as the first [Words#GAP], and returns where it stopped.
  public int appendWords(long[] words, int from, int to) {
    reserve(Long.BYTES * (to - from));
    // Locals, because going through the fields makes each word four times as dear.
    byte[] into = bytes;
    int end = size;
    int at = from;
    for (; at < to; at++) {
      long word = words[at];
      if (word != 0) {
        if (word == Words.GAP) {
          break;
        }
        Words.IN_BYTES.set(into, end, word);
        end += Words.length(word);
      }
    }
    size = end;
    return at;
  }

  /// Takes back the zeros at the end.
  public void dropTrailingZeros() {
    while (bytes[size - 1] == '0') {
      size--;
    }
  }

  /// Makes room for so many more bytes.
  public void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Column.grown(bytes.length, Math.addExact(size, more)));
    }
  }

  public int size() {
    return size;
  }

  /// Drops the text and keeps the array.
  public void clear() {
    size = 0;
  }

  /// Writes all but the first `skipped` bytes.
  public void writeTo(OutputStream out, int skipped) throws IOException {
    out.write(bytes, skipped, size - skipped);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }
}
