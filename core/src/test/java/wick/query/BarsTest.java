package wick.query;

import static org.assertj.core.api.Assertions.assertThat;
import static wick.testing.Seeds.pick;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wick.bars.Fill;
import wick.bars.Session;
import wick.bars.Window;
import wick.bars.WindowRule;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.Resources;
import wick.data.Times;
import wick.data.Zone;
import wick.sort.Order;
import wick.testing.ClockChanges;
import wick.testing.Seeds;
import wick.testing.Values;

class BarsTest {
  @Test
  void barsEqualTheModelForAnyZoneRequestFilesAndResources() {
    Seeds.each(300, random -> check(random, pick(random, 1, 10, 60, 200), 40));
  }

  @Test
  void barsEqualTheModelWhenTheyFillManyBatches() {
    Seeds.each(2, random -> check(random, 25_000, 10_000));
  }

  @Test
  void windowsEqualTheModelAroundEveryKindOfClockChange() {
    Seeds.each(
        3_000,
        random -> {
          ZoneId zone = ClockChanges.zone(random);
          Instant change = ClockChanges.change(random, zone).getInstant();
          WindowModel model = windows(random, zone, change);
          Session session = session(model);
          WindowRule rule =
              session == null
                  ? WindowRule.of(model.every(), Zone.of(zone), model.offset().toNanos())
                  : session.windows(model.every());
          Window window = new Window();
          for (int i = 0; i < 10; i++) {
            long minutes = random.nextInt(-8, 8) * pick(random, 0L, 15L, 200L);
            Instant any = change.plusSeconds(60 * minutes).minusNanos(random.nextInt(2));
            Instant time = model.nextOpen(any);
            WindowModel.Span expected = model.window(time);
            Instant next = model.window(model.nextOpen(expected.end())).start();
            rule.locate(ClockChanges.nanos(time), window);
            assertThat(
                    Stream.of(window.start(), window.end(), rule.nextStart(window))
                        .map(Times::toInstant))
                .as("%s at %s", model, time)
                .containsExactly(expected.start(), expected.end(), next);
          }
        });
  }

  private static void check(Random random, int ticks, int barsInReach) {
    ZoneId zone = ClockChanges.zone(random);
    Instant change = ClockChanges.change(random, zone).getInstant();
    WindowModel windows = windows(random, zone, change);
    double reach =
        (double) windows.every().roughNanos() * pick(random, 1, barsInReach / 8, barsInReach);
    Duration kept = Duration.ofNanos((long) Math.min(reach, 1e18));
    Tape tape = Tape.of(random, Tick.around(random, change, kept, ticks));
    Query query = query(random, windows);
    boolean append = random.nextInt(4) == 0;
    Resources any = Seeds.resources(random);
    Resources resources =
        new Resources(any.threads(), Math.max(any.chunkBytes(), ticks / 8), any.memoryBytes());
    try (Folder folder = tape.write()) {
      Values.assertSame(
          folder.ask(query, new ReadPolicy(false, append), resources).rows(),
          new BarModel(query, windows).bars(tape.ticks(append)));
    }
  }

  private static WindowModel windows(Random random, ZoneId zone, Instant change) {
    String every =
        pick(
            random,
            "1us 250ms 1s 1m 7m 30m 1h 1h 90m 2h 4h 13h 1d 1d 3d 1w 2w 1mo 3mo".split(" ", -1));
    // Half of the days start close to the change, where the start may be skipped or repeated.
    long changeMinute = LocalTime.ofInstant(change, zone).toSecondOfDay() / 1800 * 30L;
    long minute =
        random.nextBoolean()
            ? changeMinute + 30L * random.nextInt(-3, 3)
            : 30L * random.nextInt(48);
    Duration open = Duration.ofMinutes(Math.floorMod(minute, 1440));
    Duration hours = Duration.ofMinutes(pick(random, 30, 60, 390, 1380, 1440));
    return switch (random.nextInt(3)) {
      case 0 -> new WindowModel(Interval.parse(every), zone, Duration.ZERO, null);
      case 1 ->
          new WindowModel(Interval.parse(every), zone, open.minusDays(random.nextInt(2)), null);
      default -> new WindowModel(Interval.parse(every), zone, open, hours);
    };
  }

  private static Session session(WindowModel windows) {
    LocalTime open = LocalTime.MIDNIGHT.plus(windows.offset());
    return windows.hours() == null
        ? null
        : Session.parse(open + "-" + open.plus(windows.hours()), Zone.of(windows.zone()));
  }

  private static Query query(Random random, WindowModel windows) {
    Session session = session(windows);
    return new Query(
        new Selection(List.of(), Long.MIN_VALUE, Long.MAX_VALUE, List.of(), session),
        Zone.of(windows.zone()),
        List.of(pick(random, "sym", "sym", "venue", "venue,sym", "sym,venue").split(",", -1)),
        new BarRequest(
            windows.every(),
            session == null ? windows.offset().toNanos() : 0,
            pick(random, Edge.values()),
            pick(random, Fill.values()),
            pick(random, "price", "bid", "ask", "mid"),
            "size"),
        false,
        List.of(),
        pick(random, Order.values()),
        random.nextInt(4) == 0 ? random.nextInt(30) : Query.NO_LIMIT);
  }
}
