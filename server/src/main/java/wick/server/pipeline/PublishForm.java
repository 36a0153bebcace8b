package wick.server.pipeline;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Field;
import wick.data.Schema;
import wick.read.layout.Declared;

/// What a publisher must send to one table.
///
/// @param columns in the order of a file with no header
/// @param time null if the server gives the rows their time, or they have none
/// @param needed the columns that a header may not leave out
/// @param repeatable whether rows that are sent twice are stored once
public record PublishForm(
    List<Field> columns, @Nullable String time, List<String> needed, boolean repeatable) {
  public Declared declared(Field... extras) {
    return new Declared(new Schema(columns), time, needed, Schema.of(extras));
  }
}
