package wick.data;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Text held as codes of a [Dictionary]. Batches that meet must share the dictionary.
public final class SymbolColumn extends Column {
  private final Dictionary dictionary;
  private int[] codes;

  public SymbolColumn(Dictionary dictionary, int... codes) {
    this.dictionary = dictionary;
    this.codes = codes;
  }

  public Dictionary dictionary() {
    return dictionary;
  }

  public int[] codes() {
    return codes;
  }

  /// Whether the first rows keep changing symbol. Looking for runs of one symbol would then only
  /// cost mispredicted branches.
  public static boolean areInterleaved(int[] codes, int rows) {
    int changes = 0;
    for (int row = 1; row < Math.min(rows, 64); row++) {
      changes += codes[row] == codes[row - 1] ? 0 : 1;
    }
    return changes > 16;
  }

  /// The first row after `from`, and up to `to`, whose code differs from that of `from`.
  public static int endOfRun(int[] codes, int from, int to) {
    int change = Arrays.mismatch(codes, from, to - 1, codes, from + 1, to);
    return change < 0 ? to : from + 1 + change;
  }

  @Override
  public void reserve(int rows) {
    if (rows > codes.length) {
      codes = Arrays.copyOf(codes, grown(codes.length, rows));
    }
  }

  @Override
  public boolean isNull(int row) {
    return codes[row] == Dictionary.NULL;
  }

  @Override
  public void setNulls(int from, int to) {
    Arrays.fill(codes, from, to, Dictionary.NULL);
  }

  @Override
  public @Nullable String get(int row) {
    return isNull(row) ? null : dictionary.text(codes[row]);
  }

  @Override
  public boolean areEqual(int row, int other) {
    return codes[row] == codes[other];
  }

  @Override
  Column emptyCopy() {
    return new SymbolColumn(dictionary);
  }

  @Override
  void gather(Column source, int[] rows, int count) {
    int[] from = ((SymbolColumn) source).codes;
    int[] to = codes;
    for (int i = 0; i < count; i++) {
      to[i] = from[rows[i]];
    }
  }

  @Override
  public void copy(Column source, int from, int to, int at) {
    System.arraycopy(((SymbolColumn) source).codes, from, codes, at, to - from);
  }

  @Override
  long encodedBytes(int from, int to) {
    return 1 + (long) Integer.BYTES * (to - from);
  }

  @Override
  void encode(int from, int to, ByteBuffer out) {
    // Sorted rows mostly have one symbol, which is then written once.
    boolean constant = endOfRun(codes, from, to) == to;
    int count = constant ? 1 : to - from;
    out.put((byte) (constant ? 1 : 0)).asIntBuffer().put(codes, from, count);
    out.position(out.position() + Integer.BYTES * count);
  }

  @Override
  void decode(ByteBuffer in, int at, int count) {
    if (in.get() == 1) {
      Arrays.fill(codes, at, at + count, in.getInt());
    } else {
      in.asIntBuffer().get(codes, at, count);
      in.position(in.position() + Integer.BYTES * count);
    }
  }
}
