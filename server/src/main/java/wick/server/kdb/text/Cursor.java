package wick.server.kdb.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.UsageException;

/// A place in some source text. Each look first passes over white space.
final class Cursor {
  private final String source;
  private int at;

  Cursor(String source) {
    this.source = source;
  }

  boolean isAtEnd() {
    while (at < source.length() && Character.isWhitespace(source.charAt(at))) {
      at++;
    }
    return at == source.length();
  }

  /// Whether the next token stands apart from the last.
  boolean followsSpace() {
    return !isAtEnd() && at > 0 && Character.isWhitespace(source.charAt(at - 1));
  }

  /// Takes the token if it comes next.
  boolean skip(String token) {
    boolean found = !isAtEnd() && source.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }

  @Nullable String peek(Pattern pattern) {
    if (isAtEnd()) {
      return null;
    }
    Matcher matcher = pattern.matcher(source).region(at, source.length());
    return matcher.lookingAt() ? matcher.group() : null;
  }

  @Nullable String take(Pattern pattern) {
    String token = peek(pattern);
    at += token == null ? 0 : token.length();
    return token;
  }

  /// The next character, white space included.
  char takeChar() {
    if (at == source.length()) {
      throw unexpected();
    }
    return source.charAt(at++);
  }

  UsageException unexpected() {
    return wrong(
        isAtEnd() ? "ends early" : "is not understood from " + Text.quote(source.substring(at)));
  }

  UsageException wrong(String how) {
    return new UsageException("the q text " + how, QText.SUPPORTED);
  }
}
