package wick.server.influx.line;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import wick.data.Type;
import wick.read.text.Swar;

/// A field's name as lines spell it, with a column for each type that it has had.
final class FieldKey {
  static final int NO_COLUMN = -1;

  /// Types go by number in the hot loop, where storing a reference would cost a write barrier.
  static final int DOUBLE = 0;

  static final int INTEGER = 1;
  static final int BOOLEAN = 2;
  static final int TEXT = 3;

  /// The spelling and its equals sign.
  private final byte[] spelling;

  private final int length;
  private final long head;
  private final long headMask;
  private final long tail;
  private final long tailMask;
  private final int[] columns = {NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN};

  /// The field that came after this one the last time.
  @Nullable FieldKey follower;

  FieldKey(byte[] bytes, int from, int equalsSign) {
    spelling = Arrays.copyOfRange(bytes, from, equalsSign + 1);
    length = spelling.length;
    headMask = Swar.firstBytes(spelling.length);
    tailMask = Swar.firstBytes(spelling.length - Long.BYTES);
    head = Swar.word(bytes, from) & headMask;
    tail = Swar.word(bytes, from + Long.BYTES) & tailMask;
  }

  /// With the equals sign.
  int length() {
    return length;
  }

  boolean isAt(byte[] bytes, int at) {
    return (Swar.word(bytes, at) & headMask) == head
        && (length <= Long.BYTES || isRestAt(bytes, at));
  }

  private boolean isRestAt(byte[] bytes, int at) {
    if (length <= 2 * Long.BYTES) {
      return (Swar.word(bytes, at + Long.BYTES) & tailMask) == tail;
    }
    int end = Math.min(at + length, bytes.length);
    return Arrays.equals(spelling, 0, spelling.length, bytes, at, end);
  }

  /// The column for a type's number, or [#NO_COLUMN].
  int column(int type) {
    return columns[type];
  }

  void setColumn(Type type, int column) {
    int number =
        switch (type) {
          case DOUBLE -> DOUBLE;
          case INTEGER -> INTEGER;
          case BOOLEAN -> BOOLEAN;
          default -> TEXT;
        };
    columns[number] = column;
  }
}
