package wick.flux.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wick.data.Text;
import wick.data.UsageException;
import wick.flux.syntax.Token.Kind;
import wick.flux.value.FluxDuration;
import wick.flux.value.FluxTime;
import wick.flux.value.Regexes;

/// Splits a script into tokens.
final class Lexer {
  private static final Set<String> KEYWORDS =
      Set.of("and", "or", "not", "exists", "if", "then", "else", "import", "option", "return");
  private static final Set<String> PAIRS = Set.of("|>", "=>", "==", "!=", "<=", ">=", "=~", "!~");
  private static final String SINGLES = "()[]{},:.=<>+-*/%^";
  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T[\\d:.]+(Z|[+-]\\d\\d:\\d\\d)?)?");

  private final String source;
  private final List<Token> tokens = new ArrayList<>();

  /// For each open brace, whether it is the `${` of a string.
  private final Deque<Boolean> braces = new ArrayDeque<>();

  private int at;
  private int line = 1;
  private int lineStart;
  private int counted;

  private Lexer(String source) {
    this.source = source;
  }

  static List<Token> tokens(String source) {
    Lexer lexer = new Lexer(source);
    while (lexer.skipSpace()) {
      Position start = lexer.position();
      try {
        lexer.token(start);
      } catch (UsageException e) {
        throw new FluxException(start, e);
      }
    }
    lexer.add(Kind.END, "", lexer.position());
    return lexer.tokens;
  }

  static boolean isName(String text) {
    return text.matches("[A-Za-z_]\\w*") && !KEYWORDS.contains(text);
  }

  private boolean skipSpace() {
    while (at < source.length()) {
      char c = peek();
      if (source.startsWith("//", at)) {
        skipWhile(next -> next != '\n');
      } else if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF) {
        at++;
      } else {
        return true;
      }
    }
    return false;
  }

  private void token(Position start) {
    char c = peek();
    if (isDigit(c) || (c == '.' && at + 1 < source.length() && isDigit(source.charAt(at + 1)))) {
      add(Kind.LITERAL, numberOrTime(), start);
    } else if (Character.isLetter(c) || c == '_') {
      String word = skipWhile(next -> Character.isLetterOrDigit(next) || next == '_');
      add(KEYWORDS.contains(word) ? Kind.SIGN : Kind.NAME, word, start);
    } else if (c == '"') {
      sign(1);
      string(start);
    } else if (c == '/' && !followsOperand()) {
      add(Kind.LITERAL, Regexes.compile(regex()), start);
    } else if (PAIRS.contains(source.substring(at, Math.min(at + 2, source.length())))) {
      sign(2);
    } else if (SINGLES.indexOf(c) >= 0) {
      sign(1);
      if (c == '{') {
        braces.push(false);
      } else if (c == '}' && !braces.isEmpty() && braces.pop()) {
        string(start);
      }
    } else {
      throw unexpected(source.codePointAt(at));
    }
  }

  private static UsageException unexpected(int c) {
    String shown = Text.printable(Character.toString(c));
    return switch (c) {
      case '“', '”', '‘', '’', '„' ->
          new UsageException(
              shown + " is a curly quote, as web pages and word processors make",
              "type a straight \" in its place");
      case '\'', '`' -> new UsageException(shown + " does not start a string", "use \" instead");
      case '&', '|', '!' ->
          new UsageException(shown + " is not an operator", "use and, or, not, != or |>");
      default -> new UsageException("unexpected character " + shown, "remove it");
    };
  }

  /// Whether a slash here divides.
  private boolean followsOperand() {
    if (tokens.isEmpty()) {
      return false;
    }
    Token last = tokens.getLast();
    return last.kind() != Kind.SIGN || ")]}\"".contains(last.text());
  }

  private Object numberOrTime() {
    int start = at;
    skipWhile(Lexer::isDigit);
    if (peek() == '-') {
      Matcher time = TIME.matcher(source).region(start, source.length());
      if (time.lookingAt()) {
        at = time.end();
        return FluxTime.parse(time.group());
      }
    }
    if (peek() == '.') {
      at++;
      skipWhile(Lexer::isDigit);
      if (Character.isLetter(peek())) {
        throw new UsageException(
            "a number with a point cannot have a unit or an exponent",
            "write 1h30m for 1.5h, and 1500.0 for 1.5e3");
      }
      return Double.valueOf(source.substring(start, at));
    }
    if (Character.isLetter(peek())) {
      skipWhile(Character::isLetterOrDigit);
      return FluxDuration.parse(source.substring(start, at));
    }
    try {
      return Long.valueOf(source.substring(start, at));
    } catch (NumberFormatException _) {
      throw new UsageException("this number is too large for an int", "add .0 to make it a float");
    }
  }

  private String regex() {
    StringBuilder pattern = new StringBuilder();
    for (at++; peek() != '/'; at++) {
      if (peek() == '\\' && ++at < source.length() && peek() != '/') {
        pattern.append('\\');
      }
      if (at >= source.length() || peek() == '\n') {
        throw new UsageException("this regular expression has no end", "close it with /");
      }
      pattern.append(peek());
    }
    at++;
    return pattern.toString();
  }

  /// Reads on in a string, to its end or its next `${`.
  private void string(Position opening) {
    Position start = position();
    StringBuilder text = new StringBuilder();
    while (peek() != '"' && !source.startsWith("${", at)) {
      if (at >= source.length()) {
        boolean curly = text.indexOf("”") >= 0;
        throw new FluxException(
            opening,
            "this string has no end",
            curly ? "type a straight \" in place of the curly quote ”" : "close it with \"");
      } else if (peek() == '\\') {
        escape(text);
      } else {
        text.append(source.charAt(at++));
      }
    }
    add(Kind.TEXT, text.toString(), start);
    if (peek() == '$') {
      braces.push(true);
    }
    sign(peek() == '$' ? 2 : 1);
  }

  private void escape(StringBuilder text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    while (source.startsWith("\\x", at)
        && at + 4 <= source.length()
        && source.substring(at + 2, at + 4).chars().allMatch(HexFormat::isHexDigit)) {
      bytes.write(HexFormat.fromHexDigits(source, at + 2, at + 4));
      at += 4;
    }
    if (bytes.size() > 0) {
      text.append(bytes.toString(UTF_8));
      return;
    }
    int known = at + 1 < source.length() ? "nrt\\\"$".indexOf(source.charAt(at + 1)) : -1;
    if (known < 0) {
      throw new FluxException(
          position(), "unknown escape in a string", "write \\\\ for a backslash");
    }
    text.append("\n\r\t\\\"$".charAt(known));
    at += 2;
  }

  private void sign(int length) {
    Position start = position();
    at += length;
    add(Kind.SIGN, "", start);
  }

  private void add(Kind kind, Object value, Position start) {
    tokens.add(new Token(kind, source.substring(start.offset(), at), value, start));
  }

  private String skipWhile(IntPredicate test) {
    int start = at;
    while (at < source.length() && test.test(peek())) {
      at++;
    }
    return source.substring(start, at);
  }

  private char peek() {
    return at < source.length() ? source.charAt(at) : '\0';
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private Position position() {
    for (; counted < at; counted++) {
      if (source.charAt(counted) == '\n') {
        line++;
        lineStart = counted + 1;
      }
    }
    return new Position(line, at - lineStart + 1, at);
  }
}
