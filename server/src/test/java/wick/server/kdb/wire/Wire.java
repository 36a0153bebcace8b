package wick.server.kdb.wire;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.stream.IntStream;

/// Whole messages, to and from bytes.
public final class Wire {
  private Wire() {}

  public static byte[] hex(String spaced) {
    return HexFormat.of().parseHex(spaced.replaceAll("\\s", ""));
  }

  /// An async message around the bytes of a value.
  public static byte[] framed(byte[] value) {
    int length = 8 + value.length;
    return ByteBuffer.allocate(length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(1)
        .putInt(length)
        .put(value)
        .array();
  }

  public static Q decode(byte[] message) {
    try {
      InputStream in = new ByteArrayInputStream(message);
      return QMessage.start(in).read(in, new SymbolCache());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] encode(QMessage.Mode mode, Q value) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    QEncoder.encode(mode, value).forEach(out::writeBytes);
    return out.toByteArray();
  }

  /// A value with its types, such as `(symbol A;long 7 null)`.
  public static String show(Q value) {
    return switch (value) {
      case Q.Atom atom -> atom.kind() + " " + atom.value().get(0);
      case Q.Vector vector ->
          IntStream.range(0, vector.count())
              .mapToObj(row -> String.valueOf(vector.values().get(row)))
              .collect(joining(" ", vector.kind() + "s ", ""));
      case Q.Chars chars -> "'" + Qs.text(chars) + "'";
      case Q.Mixed list -> list.items().stream().map(Wire::show).collect(joining(";", "(", ")"));
      case Q.Dict dict -> show(dict.keys()) + "!" + show(dict.values());
      case Q.Table table -> table.names() + show(new Q.Mixed(table.columns()));
      default -> requireNonNullElse(QFunctions.nameOf(value), value.toString());
    };
  }
}
