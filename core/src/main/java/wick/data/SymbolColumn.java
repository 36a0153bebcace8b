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
  Column emptyCopy() {
    return new SymbolColumn(dictionary);
  }

  @Override
  Column select(int[] rows, int count) {
    int[] selected = new int[count];
    for (int i = 0; i < count; i++) {
      selected[i] = codes[rows[i]];
    }
    return new SymbolColumn(dictionary, selected);
  }

  @Override
  public void copy(Column source, int from, int to, int at) {
    System.arraycopy(((SymbolColumn) source).codes, from, codes, at, to - from);
  }

  @Override
  long encodedBytes(int from, int to) {
    return (long) Integer.BYTES * (to - from);
  }

  @Override
  void encode(int from, int to, ByteBuffer out) {
    out.asIntBuffer().put(codes, from, to - from);
    out.position(out.position() + Integer.BYTES * (to - from));
  }

  @Override
  void decode(ByteBuffer in, int at, int count) {
    in.asIntBuffer().get(codes, at, count);
    in.position(in.position() + Integer.BYTES * count);
  }
}
