package wick.server.task;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// When a task is to run, in UTC.
interface Schedule {
  /// The first whole second of the schedule that is later than `time`, or null if none is left.
  @Nullable Instant after(Instant time);
}
