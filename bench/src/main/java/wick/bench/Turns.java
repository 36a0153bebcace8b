package wick.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import wick.data.Text;

/// Has programs take turns at a job, so that a slow spell of the machine is shared.
final class Turns {
  /// Work this long varies little, so repeating it would only make the whole run longer.
  static final Duration ENOUGH = Duration.ofSeconds(20);

  interface Turn {
    /// Does the job once. Runs count from 1.
    Measurement take(int run) throws IOException;
  }

  private final Map<Role, Turn> turns = new EnumMap<>(Role.class);

  void add(Role role, Turn turn) {
    turns.put(role, turn);
  }

  Map<Role, Measurement> take(int runs) throws IOException {
    return take(runs, Double.POSITIVE_INFINITY);
  }

  /// A program sits out the remaining runs once it has taken [#ENOUGH].
  Map<Role, Measurement> takeUpTo(int runs) throws IOException {
    return take(runs, (double) ENOUGH.toSeconds());
  }

  private Map<Role, Measurement> take(int runs, double enoughSeconds) throws IOException {
    Map<Role, List<Measurement>> all = new EnumMap<>(Role.class);
    for (int run = 1; run <= runs; run++) {
      for (var turn : turns.entrySet()) {
        List<Measurement> costs = all.computeIfAbsent(turn.getKey(), _ -> new ArrayList<>());
        if (costs.stream().mapToDouble(Measurement::seconds).sum() < enoughSeconds) {
          costs.add(turn.getValue().take(run));
          System.err.println(
              Text.format("  run %d: %s %.3f s", run, turn.getKey(), costs.getLast().seconds()));
        }
      }
    }
    Map<Role, Measurement> medians = new EnumMap<>(Role.class);
    all.forEach((role, costs) -> medians.put(role, Measurement.of(costs)));
    return medians;
  }
}
