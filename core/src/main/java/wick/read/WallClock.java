package wick.read;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import wick.data.LongColumn;
import wick.data.Times;
import wick.data.Zone;
import wick.read.layout.Reading;

/// Turns one chunk's wall-clock times into instants.
///
/// A time in a repeated hour is the first of its two instants unless the rows before it have gone
/// past that. So a chunk that starts in such an hour waits for the chunk before it, which another
/// thread has in hand.
final class WallClock {
  /// Feeds run out of order by a little. A step back of more than this is the clock going back.
  private static final long JITTER = 5 * Times.SECOND;

  /// Where the rows so far have got to.
  ///
  /// @param symbols in a file of bars, those that have had one at `time` in a repeated hour
  record Position(long time, Set<Integer> symbols) {
    static final Position START = new Position(LongColumn.NULL, Set.of());
  }

  private final Zone zone;
  private final int direction;
  private final boolean bars;
  private final CompletableFuture<Position> before;
  private final CompletableFuture<Position> after;
  private long previous = LongColumn.NULL;
  private Set<Integer> symbolsAtPrevious = new HashSet<>();

  WallClock(
      Reading reading,
      boolean newestFirst,
      CompletableFuture<Position> before,
      CompletableFuture<Position> after) {
    this(reading.zone(), reading.bars() != null, newestFirst, before, after);
  }

  /// For ticks whose chunks all come to this one clock, in order.
  WallClock(Zone zone) {
    this(
        zone,
        false,
        false,
        CompletableFuture.completedFuture(Position.START),
        new CompletableFuture<>());
  }

  private WallClock(
      Zone zone,
      boolean bars,
      boolean newestFirst,
      CompletableFuture<Position> before,
      CompletableFuture<Position> after) {
    this.zone = zone;
    this.direction = newestFirst ? -1 : 1;
    this.bars = bars;
    this.before = before;
    this.after = after;
  }

  /// Converts in place. A time that the zone skips is shown to `skipped`, and becomes null.
  void toInstants(long[] times, boolean[] isWall, int[] symbols, int rows, IntConsumer skipped) {
    if (zone.isUtc()) {
      return;
    }
    // Wall times in [plainFrom, plainTo) are far from any change of the clocks.
    long plainFrom = 0;
    long plainTo = 0;
    long offset = 0;
    for (int row = 0; row < rows; row++) {
      long time = times[row];
      if (time == LongColumn.NULL) {
        continue;
      }
      if (isWall[row] && (time < plainFrom || time >= plainTo)) {
        int period = zone.periodOf(time);
        plainFrom = zone.periodStart(period) + Times.DAY;
        plainTo = zone.periodEnd(period) - Times.DAY;
        offset = zone.offset(period);
      }
      if (isWall[row]) {
        time = time >= plainFrom && time < plainTo ? time - offset : nearChange(time, symbols[row]);
      }
      if (time == LongColumn.NULL) {
        skipped.accept(row);
      } else {
        previous = time;
      }
      times[row] = time;
    }
    if (previous == LongColumn.NULL) {
      var _ = before.thenAccept(after::complete);
    } else {
      after.complete(new Position(previous, symbolsAtPrevious));
    }
  }

  private long nearChange(long wall, int symbol) {
    long first = zone.firstAt(wall);
    long last = zone.lastAt(wall);
    if (first >= last) {
      return first == last ? first : LongColumn.NULL;
    }
    if (previous == LongColumn.NULL) {
      Position position = before.join();
      previous = position.time();
      symbolsAtPrevious = new HashSet<>(position.symbols());
    }
    long sooner = direction > 0 ? first : last;
    long later = direction > 0 ? last : first;
    // A symbol has one bar an instant, so a second at the same wall time is the hour's second pass.
    boolean again = bars && sooner == previous && symbolsAtPrevious.contains(symbol);
    long time = again || (isPassed(sooner) && !isPassed(later)) ? later : sooner;
    if (bars) {
      symbolsAtPrevious = time == previous ? symbolsAtPrevious : new HashSet<>();
      symbolsAtPrevious.add(symbol);
    }
    return time;
  }

  private boolean isPassed(long time) {
    long jitter = bars ? 0 : JITTER;
    return previous != LongColumn.NULL
        && (direction > 0 ? time < previous - jitter : time > previous + jitter);
  }
}
