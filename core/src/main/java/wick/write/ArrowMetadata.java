package wick.write;

import com.google.flatbuffers.FlatBufferBuilder;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Bool;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Utf8;
import wick.data.Schema;

/// The FlatBuffers that describe Arrow's messages and files. FlatBuffers are built from their end,
/// so lists go in backwards.
final class ArrowMetadata {
  /// Where a record batch lies in a file.
  record Place(long offset, int metadataBytes, int bodyBytes) {}

  private final FlatBufferBuilder builder = new FlatBufferBuilder();

  private ArrowMetadata() {}

  static byte[] schema(Schema schema, TimeUnit unit) {
    ArrowMetadata metadata = new ArrowMetadata();
    return metadata.message(MessageHeader.Schema, metadata.addSchema(schema, unit), 0);
  }

  static byte[] recordBatch(ArrowBody body) {
    ArrowMetadata metadata = new ArrowMetadata();
    return metadata.message(MessageHeader.RecordBatch, metadata.addBatch(body), body.size());
  }

  static byte[] footer(Schema schema, TimeUnit unit, List<Place> batches) {
    ArrowMetadata metadata = new ArrowMetadata();
    return metadata.finish(metadata.addFooter(metadata.addSchema(schema, unit), batches));
  }

  private byte[] message(byte kind, int header, long bodyBytes) {
    return finish(Message.createMessage(builder, MetadataVersion.V5, kind, header, bodyBytes, 0));
  }

  private byte[] finish(int root) {
    builder.finish(root);
    return builder.sizedByteArray();
  }

  private int addSchema(Schema schema, TimeUnit unit) {
    int[] fields = schema.fields().stream().mapToInt(field -> addField(field, unit)).toArray();
    return org.apache.arrow.flatbuf.Schema.createSchema(
        builder, Endianness.Little, builder.createVectorOfTables(fields), 0, 0);
  }

  private int addField(wick.data.Field field, TimeUnit unit) {
    record Typed(byte kind, int details) {}
    Typed type =
        switch (field.type()) {
          case TIME ->
              new Typed(
                  Type.Timestamp,
                  Timestamp.createTimestamp(builder, code(unit), builder.createString("UTC")));
          case INTEGER -> new Typed(Type.Int, Int.createInt(builder, Long.SIZE, true));
          case DOUBLE, DECIMAL ->
              new Typed(
                  Type.FloatingPoint, FloatingPoint.createFloatingPoint(builder, Precision.DOUBLE));
          case BOOLEAN -> {
            Bool.startBool(builder);
            yield new Typed(Type.Bool, Bool.endBool(builder));
          }
          case SYMBOL, TEXT -> {
            Utf8.startUtf8(builder);
            yield new Typed(Type.Utf8, Utf8.endUtf8(builder));
          }
        };
    int name = builder.createString(field.name());
    int children = builder.createVectorOfTables(new int[0]);
    return Field.createField(builder, name, true, type.kind, type.details, 0, children, 0);
  }

  private static short code(TimeUnit unit) {
    return switch (unit) {
      case MILLISECONDS -> org.apache.arrow.flatbuf.TimeUnit.MILLISECOND;
      case MICROSECONDS -> org.apache.arrow.flatbuf.TimeUnit.MICROSECOND;
      default -> org.apache.arrow.flatbuf.TimeUnit.NANOSECOND;
    };
  }

  private int addBatch(ArrowBody body) {
    RecordBatch.startNodesVector(builder, body.nullCounts().size());
    for (int nulls : body.nullCounts().reversed()) {
      FieldNode.createFieldNode(builder, body.rows(), nulls);
    }
    int nodes = builder.endVector();
    RecordBatch.startBuffersVector(builder, body.extents().size());
    for (ArrowBody.Extent extent : body.extents().reversed()) {
      Buffer.createBuffer(builder, extent.offset(), extent.length());
    }
    return RecordBatch.createRecordBatch(builder, body.rows(), nodes, builder.endVector(), 0, 0);
  }

  private int addFooter(int schema, List<Place> batches) {
    Footer.startDictionariesVector(builder, 0);
    int dictionaries = builder.endVector();
    Footer.startRecordBatchesVector(builder, batches.size());
    for (Place place : batches.reversed()) {
      Block.createBlock(builder, place.offset, place.metadataBytes, place.bodyBytes);
    }
    int blocks = builder.endVector();
    return Footer.createFooter(builder, MetadataVersion.V5, schema, dictionaries, blocks, 0);
  }
}
