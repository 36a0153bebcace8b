package wick.query;

import static wick.testing.Seeds.pick;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import wick.bars.Fill;
import wick.data.Edge;
import wick.data.Interval;
import wick.data.Resources;
import wick.data.Zone;
import wick.sort.Order;
import wick.testing.Seeds;
import wick.testing.Values;

/// Long stints of like rows, as vendors write them, which take the quickest loops.
class DenseTicksTest {
  private static final int ROWS = 600;

  @Test
  void oneOddByteAmongLikeRowsIsJudgedAsThePlainParsersJudgeIt() {
    Seeds.each(
        200,
        random -> {
          DateTimeFormatter pattern = timePattern(random);
          String shape = pick(random, "9", "9.9", "9.99999", "999.999", "99999999", "9999.9999");
          Instant clock = Instant.ofEpochSecond(86_400L * random.nextInt(-9_000, 30_000) - 100);
          int rarity = pick(random, 20, 300);
          PlainlyRead file = new PlainlyRead();
          for (int row = 0; row < ROWS; row++) {
            clock = clock.plusNanos(random.nextInt(700_000_000));
            String time = pattern.format(clock);
            String price = digits(random, shape);
            time = row > 30 && random.nextInt(rarity) == 0 ? spoil(random, time) : time;
            price = row > 30 && random.nextInt(rarity) == 0 ? spoil(random, price) : price;
            file.add(time, price);
          }
          file.assertFastReaderAgrees(resources(random));
        });
  }

  @Test
  void barsOfAFewSymbolsThatTakeTurnsEqualTheModel() {
    Seeds.each(
        60,
        random -> {
          Instant clock = Instant.ofEpochSecond(1_715_680_800);
          List<Tick> ticks = new ArrayList<>();
          for (int row = 0; row < ROWS; row++) {
            clock = clock.plusMillis(pick(random, 0, 0, 1, 900));
            BigDecimal price = BigDecimal.valueOf(random.nextInt(10_000, 99_999), 2);
            BigDecimal size = BigDecimal.valueOf(random.nextInt(9));
            String sym = pick(random, "C", "A", "B");
            ticks.add(new Tick(clock, sym, pick(random, "X", "Y"), price, size, price, price));
          }
          Tape tape =
              random.nextBoolean() ? new Tape(Map.of("a.csv", ticks)) : Tape.of(random, ticks);
          Interval every = Interval.parse(pick(random, "1s", "1m", "1d"));
          Query query =
              new Query(
                  Selection.ALL,
                  Zone.UTC,
                  List.of(pick(random, "sym", "sym", "venue", "venue,sym").split(",", -1)),
                  new BarRequest(every, 0, Edge.START, Fill.NONE, "price", "size"),
                  false,
                  List.of(),
                  Order.SYM,
                  Query.NO_LIMIT);
          WindowModel windows = new WindowModel(every, ZoneOffset.UTC, Duration.ZERO, null);
          try (Folder folder = tape.write()) {
            Values.assertSame(
                folder.rows(query, resources(random)),
                new BarModel(query, windows).bars(tape.ticks(false)));
          }
        });
  }

  private static DateTimeFormatter timePattern(Random random) {
    String pattern =
        pick(random, "uuuu-MM-dd'T'", "uuuuMMdd ", "uuuu.MM.dd ")
            + "HH:mm:ss"
            + pick(random, "", ".S", ".SSS", ".SSSSSS", ".SSSSSSS")
            + pick(random, "", "", "XXX");
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
        .withZone(pick(random, ZoneOffset.UTC, ZoneOffset.ofHoursMinutes(5, 45)));
  }

  private static String digits(Random random, String shape) {
    StringBuilder number = new StringBuilder();
    shape.chars().forEach(c -> number.appendCodePoint(c == '9' ? '0' + random.nextInt(10) : c));
    return number.toString();
  }

  /// Changes one character, so that the line keeps its length.
  private static String spoil(Random random, String cell) {
    char[] chars = cell.toCharArray();
    chars[random.nextInt(chars.length)] = pick(random, '0', '6', '9', '.', ':', '/', ' ', 'x');
    return new String(chars);
  }

  /// Chunks that hold many rows, and memory that may or may not hold them all.
  private static Resources resources(Random random) {
    return new Resources(
        pick(random, 1, 3), pick(random, 6_000, 1 << 17), pick(random, 4_000L, 1L << 26));
  }
}
