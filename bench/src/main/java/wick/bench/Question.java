package wick.bench;

import java.time.Instant;

/// What a warm [Engine] is asked. The rows come by symbol and then time.
sealed interface Question permits Job.Bars, Question.Span, Question.Last {
  /// One symbol's ticks.
  record Span(String symbol, Instant from, Instant before) implements Question {}

  /// The last tick of each symbol.
  record Last() implements Question {}
}
