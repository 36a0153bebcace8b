package wick.server.influx.line;

import wick.data.WickException;

/// A request is over a limit. Its lines may pass in smaller requests.
public final class TooLargeException extends WickException {
  private static final long serialVersionUID = 1;

  TooLargeException(String problem) {
    super(problem, "send fewer lines in each request");
  }
}
