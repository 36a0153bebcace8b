package wick.testing;

import static wick.testing.Seeds.pick;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/// The moments at which zones change their clocks, where mistakes about time show.
public final class ClockChanges {
  /// Changes of half an hour, at midnight, of a whole day and of a quarter of an hour are here.
  private static final String[] ZONES = {
    "America/New_York", "Europe/London", "Australia/Lord_Howe", "America/Havana",
    "America/Sao_Paulo", "Pacific/Apia", "Asia/Kathmandu", "America/St_Johns"
  };

  private ClockChanges() {}

  public static ZoneId zone(Random random) {
    return ZoneId.of(pick(random, ZONES));
  }

  /// One of the zone's changes since 1880. A third of the time it is the largest.
  public static ZoneOffsetTransition change(Random random, ZoneId zone) {
    List<ZoneOffsetTransition> all =
        between(zone, Instant.parse("1880-01-01T00:00:00Z"), Instant.parse("2045-01-01T00:00:00Z"));
    return random.nextInt(3) == 0
        ? Collections.max(all, Comparator.comparing(change -> change.getDuration().abs()))
        : all.get(random.nextInt(all.size()));
  }

  public static List<ZoneOffsetTransition> between(ZoneId zone, Instant from, Instant to) {
    List<ZoneOffsetTransition> changes = new ArrayList<>();
    for (ZoneOffsetTransition change = zone.getRules().nextTransition(from);
        change != null && change.getInstant().isBefore(to);
        change = zone.getRules().nextTransition(change.getInstant())) {
      changes.add(change);
    }
    return changes;
  }

  /// Each instant at which clocks show `wall`, in order, or the end of the gap that skips it.
  public static List<Instant> instants(ZoneId zone, LocalDateTime wall) {
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(wall);
    return offsets.isEmpty()
        ? List.of(zone.getRules().getTransition(wall).getInstant())
        : offsets.stream().map(wall::toInstant).toList();
  }

  public static long nanos(Instant instant) {
    return ChronoUnit.NANOS.between(Instant.EPOCH, instant);
  }
}
