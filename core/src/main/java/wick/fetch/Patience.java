package wick.fetch;

import java.time.Duration;

/// How long to bear with a server.
///
/// @param retries how many more times to try a request that fails for a reason that may pass
/// @param firstDelay the wait before the first of them, which doubles each time
/// @param silence how long the server may send nothing
public record Patience(int retries, Duration firstDelay, Duration silence) {
  public static final Patience DEFAULT =
      new Patience(5, Duration.ofSeconds(1), Duration.ofSeconds(30));
}
