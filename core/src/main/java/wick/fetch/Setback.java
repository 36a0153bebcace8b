package wick.fetch;

import java.time.Duration;
import wick.data.WickException;

/// A failure that may pass, so that the request is worth making again.
final class Setback extends WickException {
  private static final long serialVersionUID = 1;

  /// How long the server asked to be left alone, or zero.
  final Duration retryAfter;

  Setback(String problem) {
    this(problem, Duration.ZERO);
  }

  Setback(String problem, Duration retryAfter) {
    super(
        problem, "check the connection and run it again later; downloads go on where they stopped");
    this.retryAfter = retryAfter;
  }
}
