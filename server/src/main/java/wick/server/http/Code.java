package wick.server.http;

import java.util.stream.Stream;

/// InfluxDB's error codes, and the status of each.
public enum Code {
  INVALID(400, "invalid"),
  UNAUTHORIZED(401, "unauthorized"),
  FORBIDDEN(403, "forbidden"),
  NOT_FOUND(404, "not found"),
  METHOD_NOT_ALLOWED(405, "method not allowed"),
  TOO_LARGE(413, "request too large"),
  UNSUPPORTED_MEDIA_TYPE(415, "unsupported media type"),
  UNPROCESSABLE(422, "unprocessable entity"),
  CONFLICT(422, "conflict"),
  TOO_MANY_REQUESTS(429, "too many requests"),
  INTERNAL(500, "internal error"),
  NOT_IMPLEMENTED(501, "not implemented"),
  UNAVAILABLE(503, "unavailable");

  private final int status;
  private final String text;

  Code(int status, String text) {
    this.status = status;
    this.text = text;
  }

  /// The nearest code to a status that Jetty chose.
  static Code of(int status) {
    if (status == 414 || status == 431) {
      return TOO_LARGE;
    }
    return Stream.of(values())
        .filter(code -> code.status == status)
        .findFirst()
        .orElse(status < 500 || status == 505 ? INVALID : INTERNAL);
  }

  public int status() {
    return status;
  }

  public String text() {
    return text;
  }
}
