package wick.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wick.testing.Seeds.pick;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wick.data.Interval;
import wick.data.Resources;
import wick.data.Times;
import wick.data.WickException;
import wick.testing.Seeds;
import wick.testing.Values;

class RollUpTest {
  private static final int VWAP = 7;

  @Test
  void barsRolledUpEqualBarsFromTheTicks() {
    Seeds.each(
        100,
        random -> {
          String[] lengths =
              pick(
                      random, "1s 1m", "1m 5m", "5m 1h", "1m 1d", "1h 1d", "1d 1d", "1d 1w",
                      "1d 1mo", "1mo 3mo")
                  .split(" ", -1);
          ZoneId zone =
              ZoneId.of(pick(random, "America/New_York", "America/Havana", "America/Sao_Paulo"));
          Instant change =
              zone.getRules()
                  .nextTransition(
                      Instant.parse("2012-01-01T00:00:00Z")
                          .plus(Duration.ofDays(random.nextInt(2_000))))
                  .getInstant();
          Duration reach = Duration.ofNanos(3 * Interval.parse(lengths[1]).roughNanos());
          Query coarse = Folder.bars(lengths[1], zone);
          try (Folder ticks = new Folder();
              Folder bars = new Folder()) {
            ticks.add("ticks.csv", Tick.csv(trades(random, change, reach)));
            List<List<Object>> fine =
                ticks.rows(Folder.bars(lengths[0], zone), Resources.ofMachine());
            bars.hint(null, Interval.parse(lengths[0]));
            // The files overlap, and a bar that both have counts once.
            bars.add("a.csv", csv(fine.subList(0, fine.size() * 2 / 3), zone));
            bars.add("b.csv", csv(fine.subList(fine.size() / 3, fine.size()).reversed(), zone));

            List<List<Object>> rolled = bars.rows(coarse, Seeds.resources(random));

            // Each input bar's vwap was rounded, so the last of the 15 digits may differ.
            Comparator<Double> close = (a, b) -> Math.abs(a - b) <= 2e-14 * Math.abs(b) ? 0 : 1;
            List<List<Object>> direct = ticks.rows(coarse, Resources.ofMachine());
            Values.assertSame(withoutVwap(rolled), withoutVwap(direct));
            assertThat(vwaps(rolled)).usingElementComparator(close).isEqualTo(vwaps(direct));
          }
        });
  }

  @ParameterizedTest
  @CsvSource({
    "5m, 2024-05-14T00:05:00Z, 7m, UTC",
    "1h, 2024-05-14T10:00:00Z, 1m, UTC",
    "1h, 2024-05-14T18:00:00Z, 1d, Asia/Kathmandu",
    "1d, 2024-05-14T00:00:00Z, 1d, America/New_York",
    "1w, 2024-04-29T00:00:00Z, 1mo, UTC"
  })
  void aBarThatWouldStraddleTwoIsRefused(String length, String start, String every, ZoneId zone) {
    try (Folder bars = new Folder()) {
      bars.hint(null, Interval.parse(length));
      bars.add("bars.csv", "time,sym,open,high,low,close\n" + start + ",A,2,4,1,3\n");

      assertThatThrownBy(() -> bars.rows(Folder.bars(every, zone), Resources.ofMachine()))
          .isInstanceOf(WickException.class)
          .hasMessageContainingAll("bars.csv", "straddle");
    }
  }

  private static List<Tick> trades(Random random, Instant centre, Duration reach) {
    return Tick.around(random, centre, reach, 150).stream()
        .map(tick ->
            new Tick(tick.time(), tick.sym(), "X", cents(random), cents(random), null, null))
        .toList();
  }

  private static BigDecimal cents(Random random) {
    return BigDecimal.valueOf(random.nextInt(1, 100_000), 2);
  }

  private static String csv(List<List<Object>> bars, ZoneId zone) {
    StringBuilder text = new StringBuilder("time,sym,open,high,low,close,volume,vwap,count");
    for (List<Object> bar : bars) {
      text.append('\n')
          .append(Times.toInstant((Long) bar.getFirst()).atZone(zone).toOffsetDateTime());
      bar.stream().skip(1).forEach(cell -> text.append(',').append(cell));
    }
    return text.toString();
  }

  private static List<Double> vwaps(List<List<Object>> bars) {
    return bars.stream().map(bar -> (Double) bar.get(VWAP)).toList();
  }

  private static List<List<Object>> withoutVwap(List<List<Object>> bars) {
    return bars.stream().map(bar -> Values.row(bar.subList(0, VWAP), bar.getLast())).toList();
  }
}
