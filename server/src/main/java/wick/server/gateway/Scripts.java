package wick.server.gateway;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import wick.Wick;
import wick.data.Resources;
import wick.flux.Flux;
import wick.flux.eval.RunSettings;
import wick.flux.store.RunStore;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableStream;
import wick.live.Live;
import wick.live.Receipt;
import wick.live.Write;
import wick.server.auth.Accounts;

/// Runs Flux scripts with a caller's rights, each in one of the turns that queries take.
public final class Scripts {
  private final Wick wick;
  private final Live live;
  private final Accounts accounts;
  private final Turns turns;

  /// Reads a run's results, which are by name and in order.
  @FunctionalInterface
  public interface Audience<E extends Exception> {
    void read(Map<String, TableStream> results) throws E;
  }

  public Scripts(Wick wick, Live live, Accounts accounts, Turns turns) {
    this.wick = wick;
    this.live = live;
    this.accounts = accounts;
    this.turns = turns;
  }

  /// Runs a script for its writes. Its results are worked out too, since a failure there must keep
  /// the writes back.
  ///
  /// @throws BusyException if no turn comes free, or the disk is behind
  public Receipt run(Flux script, long now, Asker asker) {
    return run(script, now, Map.of(), asker, results -> results.values().forEach(Scripts::drain));
  }

  /// The same with options, and someone to read the results. The writes follow if that succeeds.
  @CanIgnoreReturnValue
  public <E extends Exception> Receipt run(
      Flux script, long now, Map<String, Object> options, Asker asker, Audience<E> audience)
      throws E {
    Duration asked = requireNonNullElse(asker.timeout(), Gateway.TIME_LIMIT);
    Duration limit = Collections.min(List.of(Gateway.TIME_LIMIT, asked));
    try (Turns.Turn turn = turns.take(limit, asker.hasLeft())) {
      Resources resources = turn.resources();
      RunStore store =
          new RunStore(wick, new VisibleBuckets(() -> accounts, asker.caller()), resources);
      audience.read(
          script.run(
              RunSettings.at(now)
                  .withOptions(options)
                  .withLimits(resources.memoryBytes(), limit)
                  .withCheckpoint(resources.checkpoint())
                  .withService(store)));
      List<Write> writes = store.writes();
      return writes.isEmpty() ? Receipt.NONE : live.write(writes);
    }
  }

  private static void drain(TableStream result) {
    try (TableCursor tables = result.open()) {
      for (FluxTable table; (table = tables.next()) != null; ) {
        while (table.next() != null) {
          // Only a failure matters.
        }
      }
    }
  }
}
