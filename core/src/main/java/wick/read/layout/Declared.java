package wick.read.layout;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Text;

/// The columns that some text must have, because a table has them.
///
/// @param columns in the order of a text that has no header
/// @param time the one that no row may leave empty; null if the text has no such column
/// @param needed those that a header may not leave out
/// @param roles the columns that queries call `time`, `sym`, `price` and `size`, by those names
/// @param extras more columns, which a text has only if its header names them
public record Declared(
    Schema columns,
    @Nullable String time,
    List<String> needed,
    Map<String, String> roles,
    Schema extras) {
  /// The column that a header's cell means, in any case or usual spelling, or by its role.
  @Nullable Field find(String heading) {
    if (extras.has(heading)) {
      return extras.field(heading);
    }
    String name = Headers.resolve(heading, columns);
    name = name == null ? roles.get(Text.lettersAndDigits(heading)) : name;
    return name == null ? null : columns.field(name);
  }

  /// Whether a row names columns. A usual spelling counts for less than a column's own name, since
  /// it may also be a ticker, as COIN is.
  boolean isHeader(List<String> row) {
    List<Field> found = row.stream().map(this::find).filter(Objects::nonNull).toList();
    List<String> keys = row.stream().map(Text::lettersAndDigits).toList();
    long alike = found.stream().filter(f -> keys.contains(Text.lettersAndDigits(f.name()))).count();
    int width = Top.filledWidth(row);
    return 2 * found.size() > width || (2 * alike == width && !hasValue(row));
  }

  static boolean hasValue(List<String> row) {
    return row.stream().anyMatch(cell -> Shape.of(cell).isValue());
  }

  String listed() {
    return Text.printable(String.join(", ", columns.names()));
  }
}
