package wick.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import wick.cli.sample.SampleData;
import wick.data.Decimals;

/// An invented market's tape: a file a day, in time order, with the symbols interleaved at random.
///
/// No two trades share a time, so the peers' open and close are determined.
///
/// @param opens the first day's open; later days open at the same hour
/// @param trades how many there are in all, at full size
record Trades(Instant opens, Duration hours, int days, int symbols, int sizeDecimals, long trades) {
  /// Round the clock, with fractional sizes, as on a crypto exchange.
  static final Dataset FEW_SYMBOLS =
      new Trades(Instant.parse("2024-04-01T00:00:00Z"), Duration.ofHours(24), 30, 4, 5, 30_000_000)
          .named("trades");

  /// A week of a stock exchange.
  static final Dataset MANY_SYMBOLS =
      new Trades(
              Instant.parse("2024-04-01T13:30:00Z"),
              Duration.ofMinutes(390),
              5,
              5_000,
              0,
              30_000_000)
          .named("many-symbols");

  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(6).toFormatter(Locale.ROOT);

  private Dataset named(String name) {
    return new Dataset(
        name,
        Layout.TRADES,
        scale ->
            IntStream.range(0, days)
                .<IOConsumer<Path>>mapToObj(day -> dir -> writeDay(day, scale, dir))
                .toList());
  }

  private void writeDay(int day, double scale, Path dir) throws IOException {
    SplittableRandom random = new SplittableRandom(SampleData.DEFAULT_SEED + day);
    Instant open = opens.plus(Duration.ofDays(day));
    long count = (long) Math.ceil(trades * scale / days);
    long slotMicros = TimeUnit.MICROSECONDS.convert(hours) / count;
    List<String> tickers = IntStream.range(0, symbols).mapToObj(Trades::ticker).toList();
    long[] cents =
        new SplittableRandom(SampleData.DEFAULT_SEED).longs(symbols, 500, 50_000).toArray();
    long sizeLimit = Decimals.powerOfTen(Math.max(3, sizeDecimals + 1));

    Path file = dir.resolve("trades-" + LocalDate.ofInstant(open, ZoneOffset.UTC) + ".csv");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("time,sym,price,size\n");
      for (long slot = 0; slot < count; slot++) {
        Instant time =
            open.plus(slot * slotMicros + random.nextLong(slotMicros), ChronoUnit.MICROS);
        int symbol = random.nextInt(symbols);
        cents[symbol] = Math.max(1, cents[symbol] + random.nextInt(-1, 2));
        String price = decimal(cents[symbol], 2);
        String size = decimal(random.nextLong(1, sizeLimit), sizeDecimals);
        out.write(TIME.format(time) + "," + tickers.get(symbol) + "," + price + "," + size + "\n");
      }
    }
  }

  /// AAA, AAB and so on.
  static String ticker(int index) {
    return "" + letter(index / (26 * 26)) + letter(index / 26) + letter(index);
  }

  private static char letter(int index) {
    return (char) ('A' + index % 26);
  }

  static String decimal(long unscaled, int decimals) {
    return BigDecimal.valueOf(unscaled, decimals).toPlainString();
  }
}
