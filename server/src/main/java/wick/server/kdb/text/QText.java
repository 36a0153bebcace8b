package wick.server.kdb.text;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import wick.data.Times;
import wick.data.Zone;
import wick.server.kdb.wire.Q;
import wick.server.kdb.wire.QFunctions;
import wick.server.kdb.wire.QKind;
import wick.server.kdb.wire.Qs;

/// Reads a call from q's source text. As in q, the right side of an operator is all that follows.
///
/// ```text
/// phrase:  call | ( call ; ... ) | nothing
/// call:    name | name value | name[ value ; ... ]
/// value:   term | term ! value | term + value | term - value | prefix value | prefix[ value ]
/// prefix:  enlist | flip | .[!] | `$
/// term:    literal | function | .z.d | .z.p | ( value ; ... )
/// ```
public final class QText {
  /// What to tell someone who has sent anything else.
  public static final String SUPPORTED =
      "Wick is not a q interpreter: call upd, .u.upd, .u.sub, getTicks, getStats or"
          + " .gwClient.query.sync, with literals, lists, dictionaries, enlist, flip, .z.d and .z.p";

  private static final int MOST_DEPTH = 32;
  private static final Pattern NAME = Pattern.compile("\\.?[A-Za-z][\\w.]*+");
  private static final Pattern FUNCTION = Pattern.compile("[<>]=|<>|[=<>~]|[a-z]++");
  private static final Pattern PREFIX =
      Pattern.compile("(?:enlist|flip)\\b|\\.\\[!]|\\(!\\) *+\\.|`\\$");
  private static final Pattern NOW = Pattern.compile("\\.z\\.[dpDP]\\b");
  private static final Pattern NOTHING = Pattern.compile("\\s*+(?:::|\\(::\\))?\\s*+");

  private final Cursor text;
  private final Literals literals;
  private final Instant now;

  private QText(String source, Instant now) {
    this.text = new Cursor(source);
    this.literals = new Literals(text);
    this.now = now;
  }

  /// Reads a whole message, in which `.z.p` is `now`.
  ///
  /// @throws UsageException for any other text, with what is supported
  public static Phrase parse(String source, Instant now) {
    return NOTHING.matcher(source).matches()
        ? new Phrase.Barrier()
        : new QText(source, now).phrase();
  }

  private Phrase phrase() {
    Phrase phrase = text.skip("(") ? calls() : call();
    if (!text.isAtEnd()) {
      throw text.unexpected();
    }
    return phrase;
  }

  /// Brackets around one call make no list.
  private Phrase calls() {
    List<Phrase.Call> calls = parted(this::call, ")");
    return calls.size() == 1 ? calls.getFirst() : new Phrase.Several(calls);
  }

  private Phrase.Call call() {
    String name = text.take(NAME);
    if (name == null) {
      throw text.unexpected();
    }
    if (text.skip("[")) {
      return new Phrase.Call(name, parted(() -> value(0), "]"));
    }
    return new Phrase.Call(name, text.isAtEnd() ? List.of() : List.of(value(0)));
  }

  private <T> List<T> parted(Supplier<T> item, String close) {
    List<T> items = new ArrayList<>();
    while (!text.skip(close)) {
      if (!items.isEmpty() && !text.skip(";")) {
        throw text.unexpected();
      }
      items.add(item.get());
    }
    return items;
  }

  private Q value(int depth) {
    if (depth > MOST_DEPTH) {
      throw text.wrong("is nested more than " + MOST_DEPTH + " deep");
    }
    Q left = term(depth + 1);
    if (text.skip("!")) {
      return Verbs.dict(left, value(depth + 1));
    }
    if (text.skip("+")) {
      return Verbs.shifted(left, value(depth + 1), 1);
    }
    return text.skip("-") ? Verbs.shifted(left, value(depth + 1), -1) : left;
  }

  private Q term(int depth) {
    String prefix = text.take(PREFIX);
    if ("enlist".equals(prefix) && text.skip("[")) {
      return new Q.Mixed(parted(() -> value(depth), "]"));
    }
    if (prefix != null) {
      return Verbs.apply(prefix, text.skip("[") ? list("]", depth) : value(depth));
    }
    if (text.skip("(")) {
      return list(")", depth);
    }
    if (text.skip("::")) {
      return Q.Primitive.NOTHING;
    }
    String clock = text.take(NOW);
    if (clock != null) {
      return now(clock.charAt(clock.length() - 1));
    }
    Q literal = literals.next();
    return literal != null ? literal : function();
  }

  /// Brackets around one value make no list.
  private Q list(String close, int depth) {
    List<Q> items = parted(() -> value(depth), close);
    return items.size() == 1 ? items.getFirst() : new Q.Mixed(items);
  }

  private Q function() {
    String name = text.peek(FUNCTION);
    Q function = name == null ? null : QFunctions.named(name);
    if (name == null || function == null || !text.skip(name)) {
      throw text.unexpected();
    }
    return function;
  }

  /// A capital letter asks for local time.
  private Q now(char letter) {
    ZoneId zone = Character.isUpperCase(letter) ? ZoneId.systemDefault() : ZoneOffset.UTC;
    long nanos = Zone.of(zone).wall(Times.of(now)) - QKind.EPOCH_NANOS;
    return Character.toLowerCase(letter) == 'd'
        ? Qs.atom(QKind.DATE, Math.floorDiv(nanos, Times.DAY))
        : Qs.atom(QKind.TIMESTAMP, nanos);
  }
}
