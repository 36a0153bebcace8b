package wick.parquet;

import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.metadata.Statistics;
import dev.hardwood.schema.ColumnSchema;
import org.jspecify.annotations.Nullable;
import wick.data.Dictionary;
import wick.data.Times;
import wick.data.Type;

/// How one of a file's columns maps onto Wick's types.
///
/// @param decoder gives a column of `type`
record FileColumn(ColumnSchema leaf, Type type, Decoder decoder) {

  /// Null for a column that Wick cannot read.
  static @Nullable FileColumn of(ColumnSchema leaf, FileMetaData footer) {
    if (leaf.fieldPath().elements().size() > 1 || leaf.maxRepetitionLevel() > 0) {
      return null;
    }
    return switch (leaf.logicalType()) {
      case null -> unannotated(leaf);
      case LogicalType.NullType _ -> unannotated(leaf);
      case LogicalType.IntType t when t.isSigned() -> unannotated(leaf);
      case LogicalType.IntType _ when outgrowsLong(leaf, footer) ->
          new FileColumn(leaf, Type.TEXT, TextDecoding::unsigned);
      case LogicalType.IntType _ -> new FileColumn(leaf, Type.INTEGER, NumberDecoding::unsigned);
      case LogicalType.DecimalType t ->
          new FileColumn(leaf, Type.DOUBLE, in -> NumberDecoding.decimals(in, t.scale()));
      case LogicalType.TimestampType t when leaf.type() == PhysicalType.INT64 ->
          new FileColumn(leaf, Type.TIME, in -> TimeDecoding.counts(in, nanosIn(t.unit())));
      case LogicalType.DateType _ ->
          new FileColumn(leaf, Type.TIME, in -> TimeDecoding.counts(in, Times.DAY));
      case LogicalType.TimeType t ->
          new FileColumn(leaf, Type.TEXT, in -> TextDecoding.timesOfDay(in, nanosIn(t.unit())));
      case LogicalType.UuidType _ -> new FileColumn(leaf, Type.TEXT, TextDecoding::uuids);
      case LogicalType.StringType _, LogicalType.EnumType _, LogicalType.JsonType _ ->
          new FileColumn(leaf, Type.TEXT, TextDecoding::strings);
      default -> null;
    };
  }

  private static @Nullable FileColumn unannotated(ColumnSchema leaf) {
    return switch (leaf.type()) {
      case BOOLEAN -> new FileColumn(leaf, Type.BOOLEAN, NumberDecoding::booleans);
      case INT32, INT64 -> new FileColumn(leaf, Type.INTEGER, NumberDecoding::integers);
      case INT96 -> new FileColumn(leaf, Type.TIME, TimeDecoding::int96);
      case FLOAT -> new FileColumn(leaf, Type.DOUBLE, NumberDecoding::floats);
      case DOUBLE -> new FileColumn(leaf, Type.DOUBLE, NumberDecoding::doubles);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> null;
    };
  }

  /// Unsigned values of 2^63 and more are hashes or ids, which only text keeps exact.
  private static boolean outgrowsLong(ColumnSchema leaf, FileMetaData footer) {
    for (RowGroup group : footer.rowGroups()) {
      Statistics statistics = group.columns().get(leaf.columnIndex()).metaData().statistics();
      byte[] max = statistics == null ? null : statistics.maxValue();
      if (max != null && max.length == Long.BYTES && max[Long.BYTES - 1] < 0) {
        return true;
      }
    }
    return false;
  }

  private static long nanosIn(LogicalType.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> Times.MILLI;
      case MICROS -> Times.MICRO;
      case NANOS -> 1;
    };
  }

  boolean isWallTime() {
    return leaf.logicalType() instanceof LogicalType.DateType
        || (leaf.logicalType() instanceof LogicalType.TimestampType t && !t.isAdjustedToUTC());
  }

  /// A decoder that gives `wanted` in place of the column's own type.
  Decoder decoder(Type wanted, Dictionary symbols) {
    if (wanted == type) {
      return decoder;
    } else if (wanted == Type.DOUBLE && type == Type.INTEGER) {
      return NumberDecoding.asDoubles(decoder);
    } else if (wanted == Type.TEXT) {
      return TextDecoding.asText(decoder, type);
    } else if (wanted == Type.SYMBOL) {
      boolean isString = type == Type.TEXT && leaf.type() == PhysicalType.BYTE_ARRAY;
      return new SymbolDecoder(decoder(Type.TEXT, symbols), isString, symbols);
    }
    throw new IllegalArgumentException(leaf.name() + " is " + type + ", not " + wanted);
  }
}
