package wick.server.http;

/// A failure with the very code and message that the client is to get.
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Code code;

  public Refusal(Code code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  public Code code() {
    return code;
  }
}
