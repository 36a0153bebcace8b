package wick.server.task;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import wick.data.Text;

/// One run of a task.
///
/// @param scheduledFor what the script has as `now()`
/// @param requested null for a run of the schedule
/// @param cuts how often a kill of the server has cut it off
/// @param written how many rows it wrote
/// @param error why it failed or, while it waits, why it could not go on
public record Run(
    String id,
    String task,
    Status status,
    Instant scheduledFor,
    @Nullable Instant requested,
    @Nullable Instant started,
    @Nullable Instant finished,
    int cuts,
    long written,
    @Nullable String error) {

  /// Spelt as InfluxDB does.
  public enum Status {
    SCHEDULED,
    STARTED,
    SUCCESS,
    FAILED,
    CANCELED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /// A line of a run's log.
  public record Event(String run, Instant time, String message) {}

  /// Which runs to list: at most `limit`, with ids and scheduled times strictly within the bounds.
  public record Filter(
      @Nullable String after,
      @Nullable Instant afterTime,
      @Nullable Instant beforeTime,
      int limit) {
    public static Filter latest(int limit) {
      return new Filter(null, null, null, limit);
    }
  }

  public List<Event> log() {
    List<Event> log = new ArrayList<>();
    if (started != null) {
      String again =
          cuts == 0 ? "" : ", after " + Text.count(cuts, "attempt") + " cut off by a kill";
      log.add(new Event(id, started, "Started the run for " + scheduledFor + again));
      if (error != null) {
        log.add(new Event(id, requireNonNullElse(finished, started), error));
      }
    }
    if (finished != null) {
      if (status == Status.SUCCESS) {
        log.add(new Event(id, finished, "Wrote " + Text.count(written, "row")));
      }
      log.add(new Event(id, finished, "Completed(" + status + ")"));
    }
    return log;
  }
}
