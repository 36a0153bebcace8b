package wick.server.pipeline;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import wick.data.Type;

/// The column types of q that Wick holds exactly.
public enum QType {
  BOOLEAN(Type.BOOLEAN),
  SHORT(Type.INTEGER),
  INT(Type.INTEGER),
  LONG(Type.INTEGER),
  REAL(Type.DOUBLE),
  FLOAT(Type.DOUBLE),
  SYMBOL(Type.SYMBOL),
  CHAR(Type.TEXT),
  STRING(Type.TEXT),
  GUID(Type.TEXT),
  TIMESTAMP(Type.TIME),
  DATETIME(Type.TIME),
  DATE(Type.TIME);

  /// Wick has no type for a length of time or for raw bytes, and would give back something else.
  private static final List<String> UNHELD =
      List.of("timespan", "time", "minute", "second", "month", "byte");

  private final Type stored;

  QType(Type stored) {
    this.stored = stored;
  }

  public Type stored() {
    return stored;
  }

  static QType of(Setting name) {
    if (UNHELD.contains(name.text())) {
      throw name.isNot(
          "a type that Wick holds",
          "use timestamp for an instant, long for a count, or string to keep it as written");
    }
    List<String> names =
        Stream.of(values()).map(type -> type.name().toLowerCase(Locale.ROOT)).toList();
    return values()[names.indexOf(name.choice(names))];
  }
}
