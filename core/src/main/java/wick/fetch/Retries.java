package wick.fetch;

import dev.failsafe.ExecutionContext;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import wick.data.Text;
import wick.data.WickException;

/// Tries work again after a [Setback], waiting longer each time.
final class Retries {
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(5);
  private static final int MOST_DOUBLINGS = 6;

  private final Patience patience;

  Retries(Patience patience) {
    this.patience = patience;
  }

  <T> T run(Supplier<T> work) {
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handleIf(failure -> failure instanceof Setback setback && isWorthWaiting(setback))
            .withMaxRetries(patience.retries())
            .withDelayFn(this::delay)
            .build();
    try {
      return Failsafe.with(policy).get(work::get);
    } catch (Setback last) {
      String why =
          isWorthWaiting(last)
              ? "after " + Text.count(patience.retries() + 1L, "attempt")
              : "and it asks for a wait of " + Text.count(last.retryAfter.toMinutes(), "minute");
      throw new WickException(last.problem() + ", " + why, last.remedy(), last);
    } catch (FailsafeException e) {
      throw interrupted(e);
    }
  }

  static WickException interrupted(Exception cause) {
    Thread.currentThread().interrupt();
    return new WickException("the download was interrupted", "run it again", cause);
  }

  private static boolean isWorthWaiting(Setback setback) {
    return setback.retryAfter.compareTo(LONGEST_RETRY_AFTER) <= 0;
  }

  /// Failsafe's own jitter could cut short the wait that a server asked for.
  private Duration delay(ExecutionContext<?> tries) {
    long nanos =
        patience.firstDelay().toNanos()
            << Math.clamp(tries.getAttemptCount() - 1, 0, MOST_DOUBLINGS);
    Duration backOff =
        Duration.ofNanos(nanos + ThreadLocalRandom.current().nextLong(nanos / 4 + 1));
    Duration asked =
        tries.getLastException() instanceof Setback setback ? setback.retryAfter : Duration.ZERO;
    return asked.compareTo(backOff) > 0 ? asked : backOff;
  }
}
