package wick.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static wick.testing.Seeds.pick;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import wick.testing.Values;

/// A tick as the models see it. Any of its numbers may be null.
record Tick(
    Instant time,
    String sym,
    String venue,
    BigDecimal price,
    BigDecimal size,
    BigDecimal bid,
    BigDecimal ask) {
  static final Comparator<String> BYTE_ORDER =
      Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);

  /// Ticks within `reach` of `centre`, in no order. Many share a time, and some are equal.
  static List<Tick> around(Random random, Instant centre, Duration reach, int count) {
    int style = random.nextInt(4);
    List<Tick> ticks = new ArrayList<>();
    while (ticks.size() < count) {
      Tick earlier = ticks.isEmpty() ? null : ticks.get(random.nextInt(ticks.size()));
      int kind = earlier == null ? 9 : random.nextInt(10);
      long grain = pick(random, 1L, 1_000_000L, 60_000_000_000L, 900_000_000_000L);
      long step = random.nextLong(-reach.toNanos(), reach.toNanos()) / grain * grain;
      Instant time = kind < 4 ? earlier.time() : centre.plusNanos(step - random.nextInt(8) / 7);
      Tick fresh =
          new Tick(
              time,
              // The last two sort one way as bytes and the other way as Java's strings.
              pick(random, "B", "B", "B", "A", "A", "AB", "Ｚ", "𝐀"),
              pick(random, "X", "XY", "N"),
              number(random, style),
              number(random, style),
              number(random, style),
              number(random, style));
      ticks.add(kind == 0 ? earlier : fresh);
    }
    return ticks;
  }

  /// Up to 15 digits, so that it comes back as typed. The higher styles mix magnitudes.
  private static BigDecimal number(Random random, int style) {
    if (random.nextInt(25) == 0) {
      return null;
    }
    long digits = random.nextLong(1_000_000_000_000_000L);
    BigDecimal number =
        switch (random.nextInt(style + 1)) {
          case 0 -> BigDecimal.valueOf(digits % 100_000, 2);
          case 1 -> BigDecimal.valueOf(digits % 2_000 - 1_000, random.nextInt(9));
          case 2 -> BigDecimal.valueOf(digits, random.nextInt(12));
          default -> BigDecimal.valueOf(digits >> random.nextInt(50), random.nextInt(-40, 60));
        };
    return number.stripTrailingZeros();
  }

  static String csv(List<Tick> ticks) {
    return ticks.stream()
        .map(tick -> tick.fields().map(cell -> Objects.toString(cell, "")).collect(joining(",")))
        .collect(joining("\n", "time,sym,venue,price,size,bid,ask\n", "\n"));
  }

  /// The row that `ticks` gives for it.
  List<Object> row() {
    return Values.row(
        fields()
            .map(cell -> cell instanceof BigDecimal exact ? exact.doubleValue() : cell)
            .toArray());
  }

  private Stream<Object> fields() {
    return Stream.of(time, sym, venue, price, size, bid, ask);
  }
}
