package wick.flux.syntax;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import wick.data.Text;
import wick.flux.syntax.Token.Kind;

/// The parser's place among the tokens.
final class Tokens {
  private final List<Token> tokens;
  private int next;

  Tokens(String source) {
    tokens = Lexer.tokens(source);
  }

  Token peek() {
    return peek(0);
  }

  /// The token so many after the next. At -1 is the last that was taken.
  Token peek(int ahead) {
    return tokens.get(Math.min(next + ahead, tokens.size() - 1));
  }

  @CanIgnoreReturnValue
  Token take() {
    Token token = peek();
    next++;
    return token;
  }

  /// Takes the sign if it is next.
  boolean accept(String sign) {
    boolean found = peek().is(sign);
    next += found ? 1 : 0;
    return found;
  }

  void expect(String sign) {
    if (!accept(sign)) {
      throw expected(sign);
    }
  }

  Token name() {
    if (peek().kind() != Kind.NAME) {
      throw expected("a name");
    }
    return take();
  }

  /// A string with no `${` in it.
  String plainString() {
    expect("\"");
    String text = (String) take().value();
    expect("\"");
    return text;
  }

  /// Reads items with commas between them, and perhaps after the last, and then `close`.
  void commaSeparated(String close, Runnable item) {
    while (!accept(close)) {
      item.run();
      if (!accept(",") && !peek().is(close)) {
        throw expected("a comma or " + close);
      }
    }
  }

  FluxException expected(String wanted) {
    Token found = peek();
    String shown =
        found.kind() == Kind.END
            ? "the end of the script"
            : found.is("\"") ? "a string" : Text.quote(found.text());
    return new FluxException(
        found.at(), "expected " + wanted + " but found " + shown, "check the script up to here");
  }
}
