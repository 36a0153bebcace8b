package wick.bench;

import java.time.Duration;
import java.time.Instant;

/// What a warm [Engine] is asked. The rows come by symbol and then time.
sealed interface Question permits Job.Bars, Question.Hour, Question.Last {
  /// One symbol's ticks.
  record Hour(String symbol, Instant from) implements Question {
    Instant before() {
      return from.plus(Duration.ofHours(1));
    }
  }

  /// The last tick of each symbol.
  record Last() implements Question {}
}
