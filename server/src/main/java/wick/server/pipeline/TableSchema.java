package wick.server.pipeline;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Type;

/// A table as its file declares it.
///
/// @param columns in the order in which publishers send them
/// @param timeColumn [#ARRIVAL_DATE] where the file names none
/// @param writesIntraday false if rows are to stay in the journal until the rollover
public record TableSchema(
    String name,
    List<Declared> columns,
    String timeColumn,
    @Nullable String idColumn,
    boolean writesIntraday) {
  /// The time column of a table that declares none: midnight UTC on the day that a row came.
  public static final String ARRIVAL_DATE = "date";

  /// One column.
  public record Declared(String name, QType type) {}

  /// Whether rows come with a time of their own.
  public boolean isTimed() {
    return columns.stream().anyMatch(column -> column.name().equals(timeColumn));
  }

  /// Null for a column that is not declared.
  public @Nullable QType typeOf(String column) {
    return columns.stream()
        .filter(each -> each.name().equals(column))
        .map(Declared::type)
        .findAny()
        .orElse(column.equals(timeColumn) ? QType.DATE : null);
  }

  /// The columns that publishers send.
  public Schema published() {
    return new Schema(columns.stream().map(this::field).toList());
  }

  /// The columns that the store keeps.
  public Schema stored() {
    return published().with(new Field(timeColumn, Type.TIME));
  }

  private Field field(Declared column) {
    return new Field(
        column.name(), column.name().equals(idColumn) ? Type.SYMBOL : column.type().stored());
  }
}
