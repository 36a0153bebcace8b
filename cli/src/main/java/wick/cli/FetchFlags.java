package wick.cli;

import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import wick.data.Times;
import wick.data.Zone;
import wick.fetch.FetchOptions;
import wick.fetch.Header;
import wick.fetch.Patience;
import wick.options.Values;
import wick.query.TimeBounds;

/// Translates the flags of [Flag.Group#SPAN] and [Flag.Group#FETCHING] into options.
final class FetchFlags {
  private FetchFlags() {}

  static FetchOptions options(Arguments arguments) {
    return new FetchOptions(
        arguments.all(Flag.HEADER).stream().map(Header::parse).toList(),
        arguments.all(Flag.MATCH),
        arguments.has(Flag.RECURSIVE),
        span(arguments),
        number(arguments, Flag.CONNECTIONS, 1, 32, FetchOptions.DEFAULT.connections()),
        patience(arguments));
  }

  /// The days in UTC that the span touches.
  private static FetchOptions.Span span(Arguments arguments) {
    TimeBounds times = new TimeBounds(Zone.UTC, Clock.systemUTC());
    return new FetchOptions.Span(
        arguments.list(Flag.SYM),
        arguments.value(Flag.FROM, text -> dayOf(times.start(text))),
        arguments.value(Flag.TO, text -> dayOf(times.end(text) - 1)));
  }

  private static LocalDate dayOf(long time) {
    return Times.toWall(time).toLocalDate();
  }

  private static Patience patience(Arguments arguments) {
    Patience usual = Patience.DEFAULT;
    return new Patience(
        number(arguments, Flag.RETRIES, 0, 100, usual.retries()),
        usual.firstDelay(),
        Duration.ofSeconds(number(arguments, Flag.TIMEOUT, 1, 3600, usual.silence().toSeconds())));
  }

  private static int number(Arguments arguments, Flag flag, int least, int most, long usual) {
    return arguments.value(flag, Values.number(least, most), usual).intValue();
  }
}
