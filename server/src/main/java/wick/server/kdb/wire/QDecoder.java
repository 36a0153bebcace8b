package wick.server.kdb.wire;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.TooLargeException;

/// Reads the one value of a message.
///
/// ```text
/// atom:    -type | value
/// vector:  type | attribute | count: 4 | values
/// table:   98 | attribute | a dictionary of names to columns
/// dict:    99 | keys | values
/// ```
final class QDecoder {
  static final int MOST_DEPTH = 32;

  /// A value takes more room than its bytes: a boolean eight times, and a small item far more.
  static final long MOST_MEMORY_BYTES =
      Math.min(4L * QMessage.MOST_BYTES, Runtime.getRuntime().maxMemory() / 4);

  private static final int ITEM_BYTES = 64;
  private static final int GUID_BYTES = 64;

  /// New symbols are counted after each so many.
  private static final int SYMBOL_STRIDE = 4_096;

  private final byte[] bytes;
  private final ByteBuffer in;
  private final SymbolCache symbols;
  private long memoryBytes;

  QDecoder(byte[] message, ByteOrder order, SymbolCache symbols) {
    this.bytes = message;
    this.in = ByteBuffer.wrap(message).order(order).position(QMessage.HEADER_BYTES);
    this.symbols = symbols;
  }

  Q read() {
    try {
      Q value = value(0);
      if (in.hasRemaining()) {
        throw new MalformedException("the message goes on after its value");
      }
      return value;
    } catch (BufferUnderflowException _) {
      throw cutShort();
    }
  }

  private Q value(int depth) {
    if (depth > MOST_DEPTH) {
      throw new MalformedException("values are nested more than " + MOST_DEPTH + " deep");
    }
    int type = in.get();
    return switch (type) {
      case Codes.ERROR -> new Q.Failure(terminated());
      case Codes.TABLE -> table(depth);
      case Codes.DICT, Codes.SORTED_DICT -> dict(values(2, depth));
      case Codes.LAMBDA -> lambda(depth);
      case Codes.UNARY, Codes.BINARY, Codes.ITERATOR -> new Q.Primitive(type, in.get() & 0xFF);
      case Codes.PROJECTION, Codes.COMPOSITION -> new Q.Compound(type, values(count(2), depth));
      default -> {
        if (type < 0) {
          QKind kind = QKind.of(-type);
          yield new Q.Atom(kind, column(kind, 1));
        }
        yield type > Codes.COMPOSITION && type <= Codes.LAST_DERIVED
            ? new Q.Compound(type, values(1, depth))
            : list(type, depth);
      }
    };
  }

  private Q list(int type, int depth) {
    byte _ = in.get(); // Wick has no use for attributes.
    if (type == Codes.LIST) {
      return new Q.Mixed(values(count(2), depth));
    }
    QKind kind = QKind.of(type);
    int count = count(kind.width);
    if (kind != QKind.CHAR) {
      return new Q.Vector(kind, column(kind, count), count);
    }
    charge(count);
    byte[] chars = new byte[count];
    in.get(chars);
    return new Q.Chars(chars);
  }

  private List<Q> values(int count, int depth) {
    charge((long) ITEM_BYTES * count);
    List<Q> values = new ArrayList<>(count);
    for (int index = 0; index < count; index++) {
      values.add(value(depth + 1));
    }
    return values;
  }

  private static Q dict(List<Q> sides) {
    int count = Qs.count(sides.getFirst());
    if (count < 0 || count != Qs.count(sides.getLast())) {
      throw new MalformedException("a dictionary's keys and values are not lists of one length");
    }
    return new Q.Dict(sides.getFirst(), sides.getLast());
  }

  private Q table(int depth) {
    byte _ = in.get();
    if (value(depth + 1) instanceof Q.Dict(Q.Vector names, Q.Mixed(List<Q> columns))
        && names.kind() == QKind.SYMBOL
        && columns.stream().mapToInt(Qs::count).allMatch(count -> count >= 0)
        && columns.stream().mapToInt(Qs::count).distinct().count() <= 1) {
      return new Q.Table(
          IntStream.range(0, names.count())
              .mapToObj(index -> Objects.toString(names.values().get(index), ""))
              .toList(),
          columns);
    }
    throw new MalformedException("a table is not named columns of one length");
  }

  private Q lambda(int depth) {
    String namespace = terminated();
    if (value(depth + 1) instanceof Q.Chars(byte[] source)) {
      return new Q.Lambda(namespace, Qs.text(source, 0, source.length));
    }
    throw new MalformedException("a function has no source");
  }

  private Column column(QKind kind, int count) {
    if (kind == QKind.SYMBOL) {
      return symbols(count);
    }
    if (kind == QKind.GUID) {
      return guids(count);
    }
    charge((long) Long.BYTES * count);
    return kind.isFloating() ? doubles(kind, count) : longs(kind, count);
  }

  private Column longs(QKind kind, int count) {
    long[] values = new long[count];
    if (kind.width == Long.BYTES && count > 1) {
      in.asLongBuffer().get(values);
      in.position(in.position() + Long.BYTES * count);
      return new LongColumn(values);
    }
    long nothing = -kind.infinity() - 1;
    for (int row = 0; row < count; row++) {
      long value =
          switch (kind.width) {
            case Long.BYTES -> in.getLong();
            case Integer.BYTES -> in.getInt();
            case Short.BYTES -> in.getShort();
            default -> kind == QKind.BOOLEAN ? (in.get() == 0 ? 0 : 1) : in.get() & 0xFF;
          };
      values[row] = value == nothing ? LongColumn.NULL : value;
    }
    return new LongColumn(values);
  }

  private Column doubles(QKind kind, int count) {
    double[] values = new double[count];
    if (kind != QKind.REAL && count > 1) {
      in.asDoubleBuffer().get(values);
      in.position(in.position() + Double.BYTES * count);
    } else {
      Arrays.setAll(values, _ -> kind == QKind.REAL ? in.getFloat() : in.getDouble());
    }
    return new DoubleColumn(values);
  }

  private Column symbols(int count) {
    charge((long) Integer.BYTES * count);
    int[] codes = new int[count];
    for (int row = 0; row < count; row += SYMBOL_STRIDE) {
      long before = symbols.bytesHeld();
      int end = Math.min(count, row + SYMBOL_STRIDE);
      in.position(symbols.read(bytes, in.position(), codes, row, end));
      charge(symbols.bytesHeld() - before);
    }
    return new SymbolColumn(symbols.dictionary(), codes);
  }

  /// A guid's bytes are in the order of its text, whatever the message's.
  private Column guids(int count) {
    charge((long) GUID_BYTES * count);
    TextColumn texts = new TextColumn();
    texts.reserve(count);
    ByteOrder order = in.order();
    in.order(ByteOrder.BIG_ENDIAN);
    for (int row = 0; row < count; row++) {
      long high = in.getLong();
      long low = in.getLong();
      texts.set(row, (high | low) == 0 ? "" : new UUID(high, low).toString());
    }
    in.order(order);
    return texts;
  }

  private String terminated() {
    int start = in.position();
    int end = SymbolCache.terminator(bytes, start);
    in.position(end + 1);
    return Qs.text(bytes, start, end);
  }

  /// A count of items, each of which takes at least so many of the bytes that are left.
  private int count(int leastBytes) {
    int count = in.getInt();
    if (count < 0 || count > in.remaining() / leastBytes) {
      throw cutShort();
    }
    return count;
  }

  private void charge(long moreBytes) {
    memoryBytes += moreBytes;
    if (memoryBytes > MOST_MEMORY_BYTES) {
      throw new TooLargeException(
          "the message's values would take over " + (MOST_MEMORY_BYTES >> 20) + " MiB of memory");
    }
  }

  private static MalformedException cutShort() {
    return new MalformedException("the message ends within its value");
  }
}
