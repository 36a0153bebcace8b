package wick.server.auth;

/// A new token with its secret, which is not kept and cannot be had again.
public record Issued(Token token, String secret) {
  @Override
  public String toString() {
    return token.toString();
  }
}
