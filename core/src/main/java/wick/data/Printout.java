package wick.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// UTF-8 text that grows as values are printed into it. One thread uses it at a time.
public final class Printout {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = new byte[64];
  private int size;

  public void append(char ascii) {
    reserve(1);
    bytes[size++] = (byte) ascii;
  }

  public void append(String text) {
    append(text.getBytes(UTF_8));
  }

  public void append(byte[] utf8) {
    append(utf8, 0, utf8.length);
  }

  public void append(byte[] utf8, int from, int to) {
    reserve(to - from);
    System.arraycopy(utf8, from, bytes, size, to - from);
    size += to - from;
  }

  /// Appends the `count` low bytes of `word`, lowest first. All eight are stored, as that is one
  /// instruction; the next append overwrites the surplus.
  void appendWord(long word, int count) {
    reserve(Long.BYTES);
    WORD.set(bytes, size, word);
    size += count;
  }

  /// Takes back the zeros at the end.
  void dropTrailingZeros() {
    while (bytes[size - 1] == '0') {
      size--;
    }
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Column.grown(bytes.length, Math.addExact(size, more)));
    }
  }

  /// Drops the text and keeps the array.
  public void clear() {
    size = 0;
  }

  public void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }
}
