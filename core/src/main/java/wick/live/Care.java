package wick.live;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// How the live path looks after one table.
///
/// @param flushEvery how long a row may stay in the journal alone
/// @param flushRows so many rows are flushed without waiting
/// @param retention how long rows are kept, by their own time; null for ever
public record Care(Duration flushEvery, long flushRows, @Nullable Duration retention) {
  public static final Care USUAL = new Care(Duration.ofMinutes(1), 1 << 20, null);

  public Care withRetention(@Nullable Duration other) {
    return new Care(flushEvery, flushRows, other);
  }
}
