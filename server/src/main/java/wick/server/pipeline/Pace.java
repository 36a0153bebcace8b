package wick.server.pipeline;

import java.time.Duration;

/// How a tickerplant hands rows to its subscribers.
///
/// @param period rows are gathered for so long; zero sends them at once
/// @param rows so many gathered rows are sent without waiting for the period's end
public record Pace(Duration period, long rows) {
  public static final Pace DIRECT = new Pace(Duration.ZERO, Long.MAX_VALUE);
}
