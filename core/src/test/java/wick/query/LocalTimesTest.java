package wick.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wick.testing.Seeds.pick;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import wick.testing.ClockChanges;
import wick.testing.Seeds;
import wick.testing.Values;

class LocalTimesTest {
  @Test
  void rowOrderSettlesARepeatedHourInEitherDirection() {
    Seeds.each(
        150,
        random -> {
          ZoneId zone = ClockChanges.zone(random);
          ZoneOffsetTransition change = ClockChanges.change(random, zone);
          boolean newestFirst = random.nextBoolean();
          List<Instant> times = across(random, change, newestFirst);
          List<String> lines = new ArrayList<>();
          List<List<Object>> expected = new ArrayList<>();
          for (Instant time : times) {
            lines.add(LocalDateTime.ofInstant(time, zone) + ",A," + lines.size());
            expected.add(Values.row(time, "A", (double) expected.size()));
          }
          try (Folder folder = new Folder()) {
            folder.hint(zone, null);
            folder.add(
                pick(random, "local.csv", "local.csv.gz"),
                "time,sym,price\n" + String.join("\n", newestFirst ? lines.reversed() : lines));
            Values.assertSame(folder.rows(Folder.TICKS, Seeds.resources(random)), expected);
          }
        });
  }

  @Test
  void aTimeInASkippedHourIsABadRow() {
    Seeds.each(
        30,
        random -> {
          try (Folder folder = new Folder()) {
            folder.hint(ZoneId.of("Australia/Lord_Howe"), null);
            folder.add(
                "local.csv",
                """
                time,sym,price
                2024-10-06 01:59:59.999999999,A,1
                2024-10-06 02:00:00,A,2
                2024-10-06 02:29:59.999999999,A,3
                2024-10-06 02:30:00,A,4
                """);
            Instant change = Instant.parse("2024-10-05T15:30:00Z");

            Folder.Result result =
                folder.ask(Folder.TICKS, Folder.SKIP_BAD_ROWS, Seeds.resources(random));

            assertThat(result.rows())
                .containsExactly(
                    Values.row(change.minusNanos(1), "A", 1.0), Values.row(change, "A", 4.0));
            assertThat(result.rejects()).map(reject -> reject.get(1)).containsExactly(3L, 4L);
            assertThatThrownBy(() -> folder.rows(Folder.TICKS, Seeds.resources(random)))
                .hasMessageContainingAll("local.csv:3", "skipped 2024-10-06T02:00", "--input-tz");
          }
        });
  }

  /// Rising times, close enough together that the clock is seen to go back. The file's first row
  /// may be within the repeated hour; its last is past it.
  private static List<Instant> across(
      Random random, ZoneOffsetTransition change, boolean newestFirst) {
    long length = Math.max(600, change.getDuration().abs().toSeconds());
    long start = pick(random, 2 * length, length * 3 / 4);
    long longestStep = length / pick(random, 4, 50);
    List<Instant> times = new ArrayList<>();
    for (long second = newestFirst ? -2 * length : -start;
        second < (newestFirst ? start : 2 * length);
        second += random.nextInt(4) == 0 ? 0 : random.nextLong(longestStep)) {
      times.add(change.getInstant().plusSeconds(second));
    }
    return times;
  }
}
