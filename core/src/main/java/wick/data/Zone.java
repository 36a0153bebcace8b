package wick.data;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// A time zone as a table of periods of constant offset, for use in hot loops. Immutable.
///
/// A "wall" time is what the zone's clocks show, counted like a time in UTC.
public final class Zone {
  public static final Zone UTC = new Zone(ZoneOffset.UTC);

  private static final Map<ZoneId, Zone> BUILT = new ConcurrentHashMap<>();

  private final ZoneId id;

  /// Period `p` is `[starts[p], starts[p + 1])`.
  private final long[] starts;

  private final long[] offsets;

  /// Builds each zone's table once.
  public static Zone of(ZoneId id) {
    return BUILT.computeIfAbsent(id, Zone::new);
  }

  public Zone(ZoneId id) {
    this.id = id;
    ZoneRules rules = id.getRules();
    Instant first = Times.toInstant(Times.MIN);
    Instant last = Times.toInstant(Times.MAX);
    List<ZoneOffsetTransition> changes = new ArrayList<>();
    for (ZoneOffsetTransition change = rules.nextTransition(first);
        change != null && change.getInstant().isBefore(last);
        change = rules.nextTransition(change.getInstant())) {
      changes.add(change);
    }
    starts = new long[changes.size() + 2];
    offsets = new long[changes.size() + 1];
    starts[0] = Long.MIN_VALUE;
    offsets[0] = rules.getOffset(first).getTotalSeconds() * Times.SECOND;
    for (int period = 1; period < offsets.length; period++) {
      starts[period] = Times.of(changes.get(period - 1).getInstant());
      offsets[period] = changes.get(period - 1).getOffsetAfter().getTotalSeconds() * Times.SECOND;
    }
    starts[offsets.length] = Long.MAX_VALUE;
  }

  public ZoneId id() {
    return id;
  }

  public boolean isUtc() {
    return offsets.length == 1 && offsets[0] == 0;
  }

  /// The period of constant offset that holds `time`.
  public int periodOf(long time) {
    if (offsets.length == 1) {
      return 0;
    }
    int found = Arrays.binarySearch(starts, 0, offsets.length, time);
    return found >= 0 ? found : -found - 2;
  }

  public long periodStart(int period) {
    return starts[period];
  }

  public long periodEnd(int period) {
    return starts[period + 1];
  }

  /// Nanoseconds that clocks are ahead of UTC during the period.
  public long offset(int period) {
    return offsets[period];
  }

  public long wall(long time) {
    return time + offsets[periodOf(time)];
  }

  /// The first instant at which clocks show `wall`, or the end of the gap if they skip it.
  public long firstAt(long wall) {
    int period = periodOf(wall - Times.DAY);
    while (wall - offsets[period] >= periodEnd(period)) {
      period++;
    }
    return Math.max(wall - offsets[period], starts[period]);
  }

  /// The last instant at which clocks show `wall`: later than [#firstAt] in a repeated hour, and
  /// earlier in a skipped one.
  public long lastAt(long wall) {
    int period = periodOf(wall + Times.DAY);
    while (wall - offsets[period] < starts[period]) {
      period--;
    }
    return Math.min(wall - offsets[period], periodEnd(period) - 1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Zone zone && zone.id.equals(id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return isUtc() ? "UTC" : id.getId();
  }
}
