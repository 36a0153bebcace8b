package wick.server.influx.line;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Type;

/// A line that was read plainly.
///
/// @param time [LongColumn#NULL] where the line has none
/// @param flaw why no table could hold it, if so
record Point(
    Name measurement, List<Tag> tags, List<Value> values, long time, @Nullable String flaw) {

  /// Text without its escapes, and where the body spells it.
  record Name(String text, int from, int to) {}

  record Tag(Name key, Name value) {}

  /// A field, whose cell is as a [Grid] keeps it.
  record Value(Name key, Type type, long cell) {}
}
