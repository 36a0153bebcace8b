package wick.flux.syntax;

/// A word of a script.
///
/// @param text as written
/// @param value that of a [Kind#LITERAL] or a [Kind#TEXT]
record Token(Kind kind, String text, Object value, Position at) {
  enum Kind {
    NAME,
    /// A keyword or punctuation. A string is `"`, then texts and `${` ... `}`, then `"`.
    SIGN,
    LITERAL,
    TEXT,
    END
  }

  boolean is(String sign) {
    return kind == Kind.SIGN && text.equals(sign);
  }

  int end() {
    return at.offset() + text.length();
  }
}
