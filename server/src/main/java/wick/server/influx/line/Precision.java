package wick.server.influx.line;

import org.jspecify.annotations.Nullable;
import wick.data.Times;

/// The unit of a request's timestamps.
public enum Precision {
  NS(1),
  US(Times.MICRO),
  MS(Times.MILLI),
  S(Times.SECOND);

  final long nanos;

  Precision(long nanos) {
    this.nanos = nanos;
  }

  /// The one called `ns`, `us`, `ms` or `s`.
  public static @Nullable Precision named(String name) {
    return switch (name) {
      case "ns" -> NS;
      case "us" -> US;
      case "ms" -> MS;
      case "s" -> S;
      default -> null;
    };
  }
}
