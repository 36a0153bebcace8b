package wick.journal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Type;
import wick.store.TableName;

/// What a write is, apart from its values.
///
/// @param rule means nothing to the journal
/// @param unit one in which all of its times are whole
public record Heading(TableName table, String rule, TimeUnit unit, Schema columns) {
  byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeUTF(table.bucket());
      out.writeUTF(table.name());
      out.writeUTF(rule);
      out.writeUTF(unit.name());
      out.writeShort(columns.size());
      for (Field field : columns.fields()) {
        out.writeUTF(field.name());
        out.writeUTF(field.type().name());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static Heading decode(byte[] encoded) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(encoded))) {
      TableName table = new TableName(in.readUTF(), in.readUTF());
      String rule = in.readUTF();
      TimeUnit unit = TimeUnit.valueOf(in.readUTF());
      List<Field> fields = new ArrayList<>();
      for (int count = in.readShort(); count > 0; count--) {
        fields.add(new Field(in.readUTF(), Type.valueOf(in.readUTF())));
      }
      return new Heading(table, rule, unit, new Schema(fields));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
