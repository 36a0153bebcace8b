package wick.server.kdb.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.SymbolColumn;
import wick.data.TextColumn;

/// Makes values of q, and takes them apart.
public final class Qs {
  private Qs() {}

  public static Q.Atom atom(QKind kind, long value) {
    return new Q.Atom(kind, new LongColumn(value));
  }

  public static Q.Atom symbol(String text) {
    return new Q.Atom(QKind.SYMBOL, symbols(List.of(text)).values());
  }

  public static Q.Vector symbols(List<String> texts) {
    Dictionary dictionary = new Dictionary();
    int[] codes = texts.stream().mapToInt(dictionary::code).toArray();
    return new Q.Vector(QKind.SYMBOL, new SymbolColumn(dictionary, codes), codes.length);
  }

  public static Q.Chars string(String text) {
    return new Q.Chars(text.getBytes(UTF_8));
  }

  public static Q.Atom guid(UUID id) {
    TextColumn text = new TextColumn();
    text.reserve(1);
    text.set(0, id.toString());
    return new Q.Atom(QKind.GUID, text);
  }

  public static Q.Mixed list(Q... items) {
    return new Q.Mixed(List.of(items));
  }

  /// The items of a general list, a vector or a string, and null for anything else.
  public static @Nullable List<Q> items(Q value) {
    return switch (value) {
      case Q.Mixed list -> list.items();
      case Q.Vector vector -> lazily(vector.count(), index -> item(vector, index));
      case Q.Chars(byte[] bytes) ->
          lazily(bytes.length, index -> atom(QKind.CHAR, bytes[index] & 0xFF));
      default -> null;
    };
  }

  /// The length of a list or a table, and -1 for anything else.
  public static int count(Q value) {
    return switch (value) {
      case Q.Mixed list -> list.items().size();
      case Q.Vector vector -> vector.count();
      case Q.Chars chars -> chars.bytes().length;
      case Q.Table table -> table.columns().isEmpty() ? 0 : count(table.columns().getFirst());
      default -> -1;
    };
  }

  /// What a symbol, a guid, a char or a string says, and null for anything else.
  public static @Nullable String text(Q value) {
    return switch (value) {
      case Q.Chars(byte[] bytes) -> text(bytes, 0, bytes.length);
      case Q.Atom(QKind kind, LongColumn code) when kind == QKind.CHAR ->
          Character.toString((int) code.values()[0]);
      case Q.Atom(QKind kind, Column text) when kind == QKind.SYMBOL || kind == QKind.GUID ->
          Objects.toString(text.get(0), "");
      default -> null;
    };
  }

  /// q's text has no charset. What is not UTF-8 is taken for Latin-1, which KX's Java client sends.
  static String text(byte[] bytes, int from, int to) {
    String text = new String(bytes, from, to - from, UTF_8);
    if (text.indexOf('\uFFFD') < 0) {
      return text;
    }
    byte[] again = text.getBytes(UTF_8);
    return Arrays.equals(again, 0, again.length, bytes, from, to)
        ? text
        : new String(bytes, from, to - from, ISO_8859_1);
  }

  /// The number that a real stands for: 0.1, and not 0.10000000149.
  public static double shortest(double real) {
    return Double.parseDouble(Float.toString((float) real));
  }

  /// The name of a value's type, for a message.
  public static String typeOf(Q value) {
    return switch (value) {
      case Q.Atom atom -> atom.kind().toString();
      case Q.Vector vector -> vector.kind() + " list";
      case Q.Chars _ -> "string";
      case Q.Mixed _, Q.Packed _ -> "list";
      case Q.Dict _ -> "dictionary";
      case Q.Table _ -> "table";
      case Q.Failure _ -> "error";
      case Q.Primitive _, Q.Lambda _, Q.Compound _ -> "function";
    };
  }

  private static Q item(Q.Vector vector, int index) {
    Column one =
        switch (vector.values()) {
          case SymbolColumn symbols -> new SymbolColumn(symbols.dictionary());
          case DoubleColumn _ -> new DoubleColumn();
          case TextColumn _ -> new TextColumn();
          default -> new LongColumn();
        };
    one.reserve(1);
    one.copy(vector.values(), index, index + 1, 0);
    return new Q.Atom(vector.kind(), one);
  }

  /// An atom takes many times the room of a vector's item, so each is made when it is asked for.
  private static List<Q> lazily(int count, IntFunction<Q> item) {
    return new AbstractList<>() {
      @Override
      public Q get(int index) {
        return item.apply(Objects.checkIndex(index, count));
      }

      @Override
      public int size() {
        return count;
      }
    };
  }
}
