package wick.server.kdb.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.SymbolColumn;
import wick.data.TextColumn;

/// Writes values, little-endian and never compressed.
public final class QEncoder {
  private static final int GROUPED = 4;

  private final List<byte[]> pieces = new ArrayList<>();
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private QEncoder() {}

  /// A whole message, in pieces. Those of a [Q.Packed] are not copied.
  public static List<byte[]> encode(QMessage.Mode mode, Q value) {
    QEncoder encoder = new QEncoder();
    encoder.out.writeBytes(new byte[] {1, mode.code(), 0, 0, 0, 0, 0, 0});
    encoder.value(value);
    encoder.endPiece();
    long length = encoder.pieces.stream().mapToLong(piece -> piece.length).sum();
    littleEndian(encoder.pieces.getFirst()).putInt(Integer.BYTES, Math.toIntExact(length));
    return encoder.pieces;
  }

  private void value(Q value) {
    switch (value) {
      case Q.Atom(QKind kind, Column one) -> {
        out.write(-kind.code);
        out.writeBytes(pack(kind, one, 1));
      }
      case Q.Vector(QKind kind, Column values, int count) -> {
        startList(kind.code, 0, count);
        out.writeBytes(pack(kind, values, count));
      }
      case Q.Chars(byte[] bytes) -> {
        startList(QKind.CHAR.code, 0, bytes.length);
        out.writeBytes(bytes);
      }
      case Q.Mixed(List<Q> items) -> {
        startList(Codes.LIST, 0, items.size());
        items.forEach(this::value);
      }
      case Q.Packed packed -> {
        QKind kind = packed.kind();
        startList(
            kind == null ? Codes.LIST : kind.code, packed.grouped() ? GROUPED : 0, packed.count());
        endPiece();
        pieces.addAll(packed.pieces());
      }
      case Q.Dict(Q keys, Q values) -> {
        out.write(Codes.DICT);
        value(keys);
        value(values);
      }
      case Q.Table(List<String> names, List<Q> columns) -> {
        out.write(Codes.TABLE);
        out.write(0);
        value(new Q.Dict(Qs.symbols(names), new Q.Mixed(columns)));
      }
      case Q.Failure(String text) -> {
        out.write(Codes.ERROR);
        out.writeBytes(terminated(text.getBytes(UTF_8)));
      }
      case Q.Primitive(int type, int code) -> {
        out.write(type);
        out.write(code);
      }
      case Q.Lambda(String namespace, String source) -> {
        out.write(Codes.LAMBDA);
        out.writeBytes(terminated(namespace.getBytes(UTF_8)));
        value(Qs.string(source));
      }
      case Q.Compound(int type, List<Q> parts) -> {
        out.write(type);
        if (type <= Codes.COMPOSITION) {
          writeInt(parts.size());
        }
        parts.forEach(this::value);
      }
    }
  }

  private void startList(int type, int attribute, int count) {
    out.write(type);
    out.write(attribute);
    writeInt(count);
  }

  private void writeInt(int value) {
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      out.write(value >> shift);
    }
  }

  private void endPiece() {
    pieces.add(out.toByteArray());
    out.reset();
  }

  /// The first `count` of a column's values, as the items of a list.
  ///
  /// @param kind null for strings
  public static byte[] pack(@Nullable QKind kind, Column values, int count) {
    if (kind == null) {
      return strings((TextColumn) values, count);
    }
    if (values instanceof SymbolColumn symbols) {
      return symbols(symbols, count);
    }
    byte[] bytes = new byte[Math.multiplyExact(kind.width, count)];
    switch (values) {
      case LongColumn longs -> putLongs(kind, longs.values(), count, littleEndian(bytes));
      case DoubleColumn doubles -> putDoubles(kind, doubles.values(), count, littleEndian(bytes));
      default -> putGuids(values, count, ByteBuffer.wrap(bytes));
    }
    return bytes;
  }

  private static void putLongs(QKind kind, long[] values, int count, ByteBuffer into) {
    if (kind.width == Long.BYTES) {
      into.asLongBuffer().put(values, 0, count);
      return;
    }
    long nothing = kind.width == 1 ? 0 : -kind.infinity() - 1;
    for (int row = 0; row < count; row++) {
      long value = values[row] == LongColumn.NULL ? nothing : values[row];
      switch (kind.width) {
        case Integer.BYTES -> into.putInt((int) value);
        case Short.BYTES -> into.putShort((short) value);
        default -> into.put((byte) value);
      }
    }
  }

  private static void putDoubles(QKind kind, double[] values, int count, ByteBuffer into) {
    if (kind != QKind.REAL) {
      into.asDoubleBuffer().put(values, 0, count);
      return;
    }
    for (int row = 0; row < count; row++) {
      into.putFloat((float) values[row]);
    }
  }

  private static void putGuids(Column texts, int count, ByteBuffer into) {
    for (int row = 0; row < count; row++) {
      UUID id = texts.get(row) instanceof String text ? UUID.fromString(text) : new UUID(0, 0);
      into.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
    }
  }

  private static byte[] strings(TextColumn texts, int count) {
    QEncoder encoder = new QEncoder();
    for (int row = 0; row < count; row++) {
      int length = texts.end(row) - texts.start(row);
      encoder.startList(QKind.CHAR.code, 0, length);
      encoder.out.write(texts.bytes(), texts.start(row), length);
    }
    return encoder.out.toByteArray();
  }

  /// A run of one symbol is written once, and then doubled.
  private static byte[] symbols(SymbolColumn symbols, int count) {
    int[] codes = symbols.codes();
    Dictionary dictionary = symbols.dictionary();
    long length = 0;
    for (int row = 0; row < count; ) {
      int run = runAt(codes, row, count);
      length += run * (dictionary.utf8(codes[row]).length + 1L);
      row += run;
    }
    byte[] bytes = new byte[Math.toIntExact(length)];
    for (int row = 0, at = 0; row < count; ) {
      int run = runAt(codes, row, count);
      int one = terminate(dictionary.utf8(codes[row]), bytes, at);
      for (int done = one; done < run * one; done *= 2) {
        System.arraycopy(bytes, at, bytes, at + done, Math.min(done, run * one - done));
      }
      at += run * one;
      row += run;
    }
    return bytes;
  }

  private static int runAt(int[] codes, int row, int count) {
    return row + 1 < count && codes[row + 1] == codes[row]
        ? SymbolColumn.endOfRun(codes, row, count) - row
        : 1;
  }

  private static byte[] terminated(byte[] text) {
    byte[] bytes = new byte[text.length + 1];
    int _ = terminate(text, bytes, 0);
    return bytes;
  }

  /// Returns the bytes taken. A zero within the text would end it early, and so becomes a space.
  private static int terminate(byte[] text, byte[] zeros, int at) {
    for (int index = 0; index < text.length; index++) {
      zeros[at + index] = text[index] == 0 ? (byte) ' ' : text[index];
    }
    return text.length + 1;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
