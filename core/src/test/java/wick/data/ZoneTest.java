package wick.data;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.testing.Seeds.pick;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import org.junit.jupiter.api.Test;
import wick.testing.ClockChanges;
import wick.testing.Seeds;

class ZoneTest {
  @Test
  void wallTimesAndInstantsAgreeWithJavaTimeAroundEveryChange() {
    Seeds.each(
        2_000,
        random -> {
          ZoneId id = ClockChanges.zone(random);
          Zone zone = Zone.of(id);
          ZoneOffsetTransition change = ClockChanges.change(random, id);
          long step = pick(random, 0L, 1L, Times.MINUTE, Times.HOUR) * random.nextInt(-30, 30);
          Instant time = change.getInstant().plusNanos(step);
          LocalDateTime wall =
              pick(random, change.getDateTimeBefore(), change.getDateTimeAfter()).plusNanos(step);
          long wallNanos = ClockChanges.nanos(wall.toInstant(ZoneOffset.UTC));
          List<Instant> instants = ClockChanges.instants(id, wall);
          boolean skipped = id.getRules().getValidOffsets(wall).isEmpty();

          assertThat(Times.toWall(zone.wall(ClockChanges.nanos(time))))
              .isEqualTo(LocalDateTime.ofInstant(time, id));
          assertThat(Times.toInstant(zone.firstAt(wallNanos))).isEqualTo(instants.getFirst());
          assertThat(Times.toInstant(zone.lastAt(wallNanos)))
              .isEqualTo(instants.getLast().minusNanos(skipped ? 1 : 0));
        });
  }

  @Test
  void theFirstAndLastTimesHaveOffsetsToo() {
    ZoneId id = ZoneId.of("Australia/Lord_Howe");
    for (long time : List.of(Times.MIN, Times.MAX)) {
      long wall = Zone.of(id).wall(time);

      assertThat(Times.toWall(wall)).isEqualTo(LocalDateTime.ofInstant(Times.toInstant(time), id));
      assertThat(Zone.of(id).firstAt(wall)).isEqualTo(time);
    }
  }
}
