package wick.options;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.change.Settings;
import wick.data.Edge;
import wick.data.Field;
import wick.data.Interval;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.store.Partitioning;

/// Reads a table's settings and columns.
public final class TableOptions {
  /// The names that [#settings] reads.
  public static final List<String> SETTINGS =
      List.of(
          "symbol",
          "price",
          "size",
          "tags",
          "by",
          "partition-by",
          "key",
          "no-key",
          "append",
          "no-append",
          "input-every",
          "input-label");

  private TableOptions() {}

  public static Settings settings(Parameters given) {
    given.refuseTogether("append", "no-append");
    given.refuseTogether("key", "no-key");
    boolean saysAppend = given.isGiven("append") || given.isOn("no-append");
    return new Settings(
        given.text("symbol"),
        given.text("price"),
        given.text("size"),
        given.listIfGiven("tags"),
        given.listIfGiven("by"),
        given.value("partition-by", Partitioning::parse),
        given.listIfGiven("key"),
        given.isOn("no-key"),
        saysAppend ? Boolean.valueOf(given.isOn("append")) : null,
        given.value("input-every", Interval::parse),
        given.value("input-label", Values.oneOf(Edge.class)));
  }

  /// Reads columns written as `name:type`, with spaces or commas between them.
  public static Schema columns(List<String> operands) {
    Schema columns = Schema.of();
    for (String typed :
        operands.stream()
            .flatMap(operand -> Stream.of(operand.split(",", -1)))
            .map(String::strip)
            .toList()) {
      int colon = typed.lastIndexOf(':');
      Type type = colon < 1 ? null : type(typed.substring(colon + 1));
      if (type == null) {
        throw new UsageException(
            Text.quote(typed) + " is not a column with its type",
            "write NAME:TYPE, where TYPE is time, symbol, double, integer, boolean or text");
      }
      String name = typed.substring(0, colon).strip();
      if (columns.names().stream().anyMatch(name::equalsIgnoreCase)) {
        throw new UsageException(
            "the column " + Text.quote(name) + " is given twice", "give each column its own name");
      }
      columns = columns.with(new Field(name, type));
    }
    return columns;
  }

  private static @Nullable Type type(String name) {
    return switch (name.strip().toLowerCase(Locale.ROOT)) {
      case "time", "timestamp" -> Type.TIME;
      case "symbol" -> Type.SYMBOL;
      case "double", "float" -> Type.DOUBLE;
      case "integer", "int", "long" -> Type.INTEGER;
      case "boolean", "bool" -> Type.BOOLEAN;
      case "text", "string" -> Type.TEXT;
      default -> null;
    };
  }
}
