package wick.server;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/// The real time, plus whatever a test has skipped.
public final class TestClock extends Clock {
  private volatile Duration skipped = Duration.ZERO;

  public synchronized void advance(Duration time) {
    skipped = skipped.plus(time);
  }

  /// Goes on from another time.
  public synchronized void set(Instant now) {
    skipped = Duration.between(Instant.now(), now);
  }

  @Override
  public Instant instant() {
    return Instant.now().plus(skipped);
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    throw new UnsupportedOperationException();
  }
}
