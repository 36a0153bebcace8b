package wick.server.pipeline;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.data.Field;
import wick.data.Schema;
import wick.read.layout.Declared;

/// What a publisher must send to one table.
///
/// @param columns in the order of a file with no header
/// @param time null if the server gives the rows their time, or they have none
/// @param needed the columns that a header may not leave out
/// @param roles the columns that queries call `time`, `sym`, `price` and `size`, by those names
/// @param repeatable whether rows that are sent twice are stored once
/// @param heldBy the pipeline whose rollover the rows wait for; null if queries see them at once
public record PublishForm(
    List<Field> columns,
    @Nullable String time,
    List<String> needed,
    Map<String, String> roles,
    boolean repeatable,
    @Nullable String heldBy) {
  public Declared declared(Field... extras) {
    return new Declared(new Schema(columns), time, needed, roles, Schema.of(extras));
  }
}
