package wick.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Free text as UTF-8, each row a range of one array. Empty text is null.
public final class TextColumn extends Column {
  private byte[] bytes = {};
  private int usedBytes;
  private int[] starts = {};
  private int[] ends = {};

  public byte[] bytes() {
    return bytes;
  }

  public int start(int row) {
    return starts[row];
  }

  public int end(int row) {
    return ends[row];
  }

  public void set(int row, byte[] utf8, int from, int to) {
    int start = allot(row, to - from);
    System.arraycopy(utf8, from, bytes, start, to - from);
  }

  public void set(int row, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    set(row, utf8, 0, utf8.length);
  }

  /// Sets the first `rows` rows to one text, which is kept once.
  public void fill(int rows, String text) {
    if (rows > 0) {
      set(0, text);
      Arrays.fill(starts, 1, rows, starts[0]);
      Arrays.fill(ends, 1, rows, ends[0]);
    }
  }

  private int allot(int row, int length) {
    int end = Math.addExact(usedBytes, length);
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, grown(bytes.length, end));
    }
    starts[row] = usedBytes;
    ends[row] = end;
    usedBytes = end;
    return starts[row];
  }

  @Override
  public void reserve(int rows) {
    if (rows > starts.length) {
      starts = Arrays.copyOf(starts, grown(starts.length, rows));
      ends = Arrays.copyOf(ends, starts.length);
    }
  }

  @Override
  public boolean isNull(int row) {
    return starts[row] == ends[row];
  }

  @Override
  public void setNulls(int from, int to) {
    Arrays.fill(starts, from, to, 0);
    Arrays.fill(ends, from, to, 0);
  }

  @Override
  public @Nullable String get(int row) {
    return isNull(row) ? null : new String(bytes, starts[row], ends[row] - starts[row], UTF_8);
  }

  @Override
  public boolean areEqual(int row, int other) {
    return Arrays.equals(bytes, starts[row], ends[row], bytes, starts[other], ends[other]);
  }

  @Override
  Column emptyCopy() {
    return new TextColumn();
  }

  @Override
  void gather(Column source, int[] rows, int count) {
    TextColumn text = (TextColumn) source;
    for (int i = 0; i < count; i++) {
      take(i, text, rows[i], i > 0 && text.shares(rows[i], rows[i - 1]));
    }
  }

  @Override
  public void copy(Column source, int from, int to, int at) {
    TextColumn text = (TextColumn) source;
    for (int row = from; row < to; row++) {
      take(at + row - from, text, row, text != this && row > from && text.shares(row, row - 1));
    }
  }

  private boolean shares(int row, int other) {
    return starts[row] == starts[other] && ends[row] == ends[other];
  }

  /// What [#fill] has kept once is kept once in a copy too.
  private void take(int row, TextColumn source, int from, boolean repeats) {
    if (repeats) {
      starts[row] = starts[row - 1];
      ends[row] = ends[row - 1];
    } else {
      set(row, source.bytes, source.starts[from], source.ends[from]);
    }
  }

  @Override
  long encodedBytes(int from, int to) {
    long total = 0;
    for (int row = from; row < to; row++) {
      total += Integer.BYTES + ends[row] - starts[row];
    }
    return total;
  }

  @Override
  void encode(int from, int to, ByteBuffer out) {
    for (int row = from; row < to; row++) {
      int length = ends[row] - starts[row];
      out.putInt(length).put(bytes, starts[row], length);
    }
  }

  @Override
  void decode(ByteBuffer in, int at, int count) {
    for (int row = at; row < at + count; row++) {
      int length = in.getInt();
      int start = allot(row, length);
      in.get(bytes, start, length);
    }
  }

  @Override
  void clear() {
    usedBytes = 0;
  }
}
