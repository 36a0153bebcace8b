package wick.parquet;

import dev.hardwood.internal.thrift.FileMetaDataWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.ColumnOrder;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.FileSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Type;

/// The end of a file: its schema, and where each chunk stands.
final class Footer {
  private static final int FORMAT_VERSION = 2;

  /// Spark trusts the bounds of text only from a writer whose name has this form.
  private static final String CREATED_BY = "wick version 1.0.0 (build 0)";

  private final FileSchema schema;
  private final List<RowGroup> groups = new ArrayList<>();
  private long offset;
  private long rows;

  /// `offset` is where the first chunk stands.
  Footer(Schema columns, TimeUnit unit, long offset) {
    FileSchema.Builder builder = FileSchema.builder("schema");
    for (Field field : columns.fields()) {
      Type type = field.type();
      builder.addColumn(field.name(), physical(type), RepetitionType.OPTIONAL, logical(type, unit));
    }
    this.schema = builder.build();
    this.offset = offset;
  }

  private static PhysicalType physical(Type type) {
    return switch (type) {
      case TIME, INTEGER -> PhysicalType.INT64;
      case BOOLEAN -> PhysicalType.BOOLEAN;
      case DOUBLE, DECIMAL -> PhysicalType.DOUBLE;
      case SYMBOL, TEXT -> PhysicalType.BYTE_ARRAY;
    };
  }

  private static @Nullable LogicalType logical(Type type, TimeUnit unit) {
    return switch (type) {
      case TIME -> LogicalType.timestamp(/* isAdjustedToUTC= */ true, logical(unit));
      case SYMBOL, TEXT -> LogicalType.string();
      case INTEGER, BOOLEAN, DOUBLE, DECIMAL -> null;
    };
  }

  private static LogicalType.TimeUnit logical(TimeUnit unit) {
    return switch (unit) {
      case MILLISECONDS -> LogicalType.TimeUnit.MILLIS;
      case MICROSECONDS -> LogicalType.TimeUnit.MICROS;
      default -> LogicalType.TimeUnit.NANOS;
    };
  }

  /// Records a row group that was written straight after the last.
  void add(List<Chunk> chunks, int groupRows) {
    List<ColumnChunk> columns = new ArrayList<>();
    long uncompressedBytes = 0;
    for (ColumnSchema column : schema.getColumns()) {
      Chunk chunk = chunks.get(column.columnIndex());
      ColumnMetaData described = chunk.describe(column.name(), column.type(), offset);
      columns.add(new ColumnChunk(described, null, null, null, null, ""));
      offset += described.totalCompressedSize();
      uncompressedBytes += described.totalUncompressedSize();
    }
    groups.add(new RowGroup(columns, uncompressedBytes, groupRows));
    rows += groupRows;
  }

  long rows() {
    return rows;
  }

  /// Writes the metadata and then its length.
  void writeTo(OutputStream out) throws IOException {
    List<ColumnOrder> orders =
        Collections.nCopies(schema.getColumnCount(), ColumnOrder.TYPE_DEFINED_ORDER);
    ThriftCompactWriter thrift = new ThriftCompactWriter();
    FileMetaDataWriter.write(
        thrift,
        new FileMetaData(
            FORMAT_VERSION, schema.toSchemaElements(), rows, groups, Map.of(), CREATED_BY, orders));
    out.write(thrift.toByteArray());
    out.write(
        ByteBuffer.allocate(Integer.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(thrift.size())
            .array());
  }
}
