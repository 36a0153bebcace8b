package wick.server.kdb.wire;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wick.data.Times;

/// The types of q's atoms and vectors.
public enum QKind {
  BOOLEAN(1, 1),
  GUID(2, 16),
  BYTE(4, 1),
  SHORT(5, 2),
  INT(6, 4),
  LONG(7, 8),
  REAL(8, 4),
  FLOAT(9, 8),
  CHAR(10, 1),
  SYMBOL(11, 1),
  TIMESTAMP(12, 8),
  MONTH(13, 4),
  DATE(14, 4),
  DATETIME(15, 8),
  TIMESPAN(16, 8),
  MINUTE(17, 4),
  SECOND(18, 4),
  TIME(19, 4);

  /// q counts from 2000-01-01, which is this day since 1970.
  public static final long EPOCH_DAY = 10_957;

  public static final long EPOCH_NANOS = EPOCH_DAY * Times.DAY;

  private static final Map<Integer, QKind> BY_CODE =
      Stream.of(values()).collect(Collectors.toMap(kind -> kind.code, kind -> kind));

  final int code;

  /// The bytes of one value; for a symbol, the fewest.
  final int width;

  QKind(int code, int width) {
    this.code = code;
    this.width = width;
  }

  static QKind of(int code) {
    QKind kind = BY_CODE.get(code);
    if (kind == null) {
      throw new MalformedException("there is no type " + code);
    }
    return kind;
  }

  /// Whether its values are doubles. The others but symbols and guids are longs.
  public boolean isFloating() {
    return this == REAL || this == FLOAT || this == DATETIME;
  }

  /// `0W` of a type of whole numbers. Its negation is `-0W`, and no value lies beyond those.
  public long infinity() {
    return Long.MAX_VALUE >> (Long.SIZE - Byte.SIZE * width);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
