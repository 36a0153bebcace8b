package wick.cli;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.Wick;
import wick.change.Settings;
import wick.data.Edge;
import wick.data.Field;
import wick.data.Interval;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.Zone;
import wick.query.TimeBounds;
import wick.store.AsOf;
import wick.store.Partitioning;

/// Translates the flags that name a store, a version, or a table's settings.
final class StoreFlags {
  private StoreFlags() {}

  static Wick open(Arguments arguments) {
    Path folder = arguments.value(Flag.STORE, Path::of);
    if (folder != null && folder.toString().isEmpty()) {
      throw new UsageException("--store is empty", "give it a folder");
    }
    return Wick.open(folder == null ? Wick.defaultFolder() : folder, arguments.resources());
  }

  /// Digits alone are a version. A bare date is the end of that day.
  static AsOf asOf(Arguments arguments, Zone zone) {
    return arguments.value(
        Flag.AS_OF,
        text -> {
          if (!text.isEmpty() && text.chars().allMatch(Character::isDigit)) {
            return new AsOf.Numbered(Long.parseLong(text));
          }
          TimeBounds times = new TimeBounds(zone, Clock.fixed(Instant.now(), ZoneOffset.UTC));
          return new AsOf.Time(Math.max(times.start(text), times.end(text) - 1));
        },
        AsOf.LATEST);
  }

  /// Null if the flag is not given.
  static @Nullable List<String> list(Arguments arguments, Flag flag) {
    return arguments.has(flag) ? arguments.list(flag) : null;
  }

  static Settings settings(Arguments arguments) {
    arguments.refuseTogether(Flag.APPEND, Flag.NO_APPEND);
    arguments.refuseTogether(Flag.KEY, Flag.NO_KEY);
    boolean saysAppend = arguments.has(Flag.APPEND) || arguments.has(Flag.NO_APPEND);
    return new Settings(
        arguments.text(Flag.SYMBOL),
        arguments.text(Flag.PRICE),
        arguments.text(Flag.SIZE),
        list(arguments, Flag.TAGS),
        list(arguments, Flag.BY),
        arguments.value(Flag.PARTITION_BY, Partitioning::parse),
        list(arguments, Flag.KEY),
        arguments.has(Flag.NO_KEY),
        saysAppend ? Boolean.valueOf(arguments.has(Flag.APPEND)) : null,
        arguments.value(Flag.INPUT_EVERY, Interval::parse),
        arguments.value(Flag.INPUT_LABEL, Arguments.oneOf(Edge.class)));
  }

  /// Reads columns written as `name:type`, with spaces or commas between them.
  static Schema columns(List<String> operands) {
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
