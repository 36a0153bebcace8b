package wick.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimePrinterTest {
  private static final List<String> ZONES = ZoneId.getAvailableZoneIds().stream().sorted().toList();
  private static final long[] UNITS = {1, Times.MICRO, Times.MILLI, Times.SECOND};

  @ParameterizedTest
  @CsvSource({
    "2024-05-14T13:45:00Z, UTC",
    "2024-05-14T13:45:07.120Z, UTC",
    "1969-12-31T23:59:59.000001Z, UTC",
    "1678-01-01T00:00:00Z, UTC",
    "2261-12-31T23:59:59.999999999Z, UTC",
    "2024-11-03T01:30:00-05:00, America/New_York",
    "1880-01-01T00:00:00-04:56:02, America/New_York"
  })
  void timesHaveTheirOffsetAndNoNeedlessFraction(String text, ZoneId zone) {
    long time = Times.of(OffsetDateTime.parse(text).toInstant());

    assertThat(TimePrinter.text(time, new Zone(zone))).isEqualTo(text);
  }

  @Property(tries = 100, seed = "1")
  void timesAroundAClockChangePrintAsJavaTimeHasThem(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Zone zone = new Zone(ZoneId.of(ZONES.get(random.nextInt(ZONES.size()))));
    TimePrinter printer = new TimePrinter(zone);
    for (int jump = 0; jump < 10; jump++) {
      long anywhere = random.nextLong(Times.MIN, Times.MAX);
      long change = zone.periodEnd(zone.periodOf(anywhere));
      for (int i = 0; i < 30; i++) {
        long near =
            (change > Times.MAX ? anywhere : change)
                + (random.nextLong() >> random.nextInt(17, 40));
        long time = near - Math.floorMod(near, UNITS[random.nextInt(UNITS.length)]);
        Printout out = new Printout();
        long[] words = new long[TimePrinter.WORDS];
        printer.toWords(time, words, 0);
        out.appendWords(words, 0, words.length);
        assertThat(out).hasToString(model(time, zone.id()));
      }
    }
  }

  private static String model(long time, ZoneId zone) {
    ZonedDateTime zoned = Times.toInstant(time).atZone(zone);
    String wall = zoned.toLocalDateTime().toInstant(ZoneOffset.UTC).toString();
    return wall.replace("Z", zoned.getOffset().getId());
  }
}
