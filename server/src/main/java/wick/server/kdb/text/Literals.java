package wick.server.kdb.text;

import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Dictionary;
import wick.data.SymbolColumn;
import wick.data.Text;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QKind;
import wick.server.kdb.wire.Qs;

/// Reads symbols, strings, and numbers and times. Several with spaces between make a list.
final class Literals {
  private static final Pattern SYMBOLS = Pattern.compile("`[`\\w.:/]*+");
  private static final Pattern NUMBER =
      Pattern.compile("-?\\.?\\d[\\w.:]*+(?:(?<=\\de)[-+]\\d++)?");
  private static final Pattern BOOLEANS = Pattern.compile("[01]++b");

  private final Cursor text;
  private final Dictionary symbols = new Dictionary();

  Literals(Cursor text) {
    this.text = text;
  }

  /// Null if no literal comes next.
  @Nullable Q next() {
    if (text.skip("\"")) {
      return string();
    }
    String token = text.take(SYMBOLS);
    List<Q> items = token == null ? numbers() : symbols(token);
    return items.isEmpty() ? null : items.size() == 1 ? items.getFirst() : new Q.Mixed(items);
  }

  private List<Q> symbols(String token) {
    return Stream.of(token.substring(1).split("`", -1))
        .<Q>map(name -> new Q.Atom(QKind.SYMBOL, new SymbolColumn(symbols, symbols.code(name))))
        .toList();
  }

  /// As in q, `2 -1` is a list, and `2-1` a difference.
  private List<Q> numbers() {
    List<Q> items = new ArrayList<>();
    for (String token = text.take(NUMBER);
        token != null;
        token = text.followsSpace() ? text.take(NUMBER) : null) {
      if (BOOLEANS.matcher(token).matches()) {
        token
            .chars()
            .filter(bit -> bit != 'b')
            .forEach(bit -> items.add(Qs.atom(QKind.BOOLEAN, bit - '0')));
        continue;
      }
      try {
        items.add(Numbers.parse(token));
      } catch (IllegalArgumentException | ArithmeticException | DateTimeException _) {
        throw text.wrong("has " + Text.quote(token) + ", which is no number or time");
      }
    }
    return items;
  }

  private Q string() {
    StringBuilder string = new StringBuilder();
    for (char next = text.takeChar(); next != '"'; next = text.takeChar()) {
      string.append(next == '\\' ? escaped(text.takeChar()) : next);
    }
    return Qs.string(string.toString());
  }

  private char escaped(char letter) {
    return switch (letter) {
      case '"', '\\', '/' -> letter;
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      default -> throw text.wrong("has the escape " + Text.quote("\\" + letter));
    };
  }
}
