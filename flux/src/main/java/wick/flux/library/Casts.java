package wick.flux.library;

import static java.util.Objects.requireNonNull;

import java.util.regex.Pattern;
import wick.data.Column;
import wick.data.Field;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.eval.Builtins;
import wick.flux.table.FluxTable;
import wick.flux.table.TableHead;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxTime;
import wick.flux.value.FluxType;
import wick.flux.value.FluxValues;
import wick.flux.value.Uint;

/// Conversions between types.
public final class Casts {
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

  private Casts() {}

  public static void register(Builtins builtins) {
    for (FluxType type : FluxType.values()) {
      String name = type.toString();
      builtins.scalar(name, "v", type, args -> convert(requireNonNull(args.any("v")), type));
      builtins.define(
          "to" + (type == FluxType.UINT ? "UInt" : type.name().charAt(0) + name.substring(1)),
          "<-tables",
          args -> args.input().eachTable(table -> convertValues(table, type)));
    }
    builtins.define(
        "duration",
        "v",
        args ->
            switch (args.any("v")) {
              case null -> null;
              case String text -> FluxDuration.parse(text);
              case FluxDuration duration -> duration;
              case Object number -> FluxDuration.ofNanos(toInt(number));
            });
  }

  static Object convert(Object value, FluxType type) {
    try {
      return switch (type) {
        case STRING -> FluxValues.text(value);
        case INT -> toInt(value);
        case UINT ->
            new Uint(value instanceof String text ? Long.parseUnsignedLong(text) : toInt(value));
        case FLOAT -> toFloat(value);
        case BOOL -> toBool(value);
        case TIME ->
            value instanceof String text ? FluxTime.parse(text) : new FluxTime(toInt(value));
      };
    } catch (NumberFormatException _) {
      throw cannot(value, type);
    }
  }

  private static long toInt(Object value) {
    return switch (value) {
      case String text -> Long.parseLong(text);
      case Double number -> number.longValue();
      case FluxDuration duration -> duration.roughNanos();
      case Object _ when FluxType.of(value) != null -> FluxType.bits(value);
      default -> throw cannot(value, FluxType.INT);
    };
  }

  private static double toFloat(Object value) {
    return switch (value) {
      case Number number -> number.doubleValue();
      case Uint number -> number.toDouble();
      case Boolean flag -> flag ? 1 : 0;
      case String text when DECIMAL.matcher(text).matches() -> Double.parseDouble(text);
      case String text when text.equals("NaN") -> Double.NaN;
      case String text when text.equals("+Inf") || text.equals("Inf") -> Double.POSITIVE_INFINITY;
      case String text when text.equals("-Inf") -> Double.NEGATIVE_INFINITY;
      default -> throw cannot(value, FluxType.FLOAT);
    };
  }

  private static boolean toBool(Object value) {
    return switch (FluxValues.text(value)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw cannot(value, FluxType.BOOL);
    };
  }

  private static UsageException cannot(Object value, FluxType type) {
    String shown =
        FluxType.of(value) == null
            ? FluxValues.describe(value)
            : Text.quote(FluxValues.text(value));
    return new UsageException("cannot convert " + shown + " to " + type, "filter such values out");
  }

  private static FluxTable convertValues(FluxTable table, FluxType to) {
    String name = "_value";
    TableHead head = table.head();
    FluxType from = head.typeOf(name);
    if (from == null || from == to) {
      return table;
    } else if (head.isKey(name)) {
      Object value = head.key().get(name);
      return table.as(head.withKey(name, to, value == null ? null : convert(value, to)));
    }
    return table.map(
        head.with(name, to),
        batch -> {
          Column source = batch.column(name);
          Column converted = to.newColumn(batch.rows());
          for (int row = 0; row < batch.rows(); row++) {
            Object value = from.get(source, row);
            to.set(converted, row, value == null ? null : convert(value, to));
          }
          return batch.with(new Field(name, to.stored()), converted);
        });
  }
}
