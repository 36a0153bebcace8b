package wick.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import wick.cli.sample.SampleData;
import wick.data.Text;

/// Invented trades as requests of line protocol, with the symbols interleaved at random.
///
/// Times are microseconds that rise, and one trade in ten has that of the one before. No tie spans
/// two requests, so the bars do not depend on which of those a server takes first.
///
/// @param rows how many there are at full size
/// @param lines how many a request has
record Feed(Shape shape, long rows, int lines) {
  private static final Instant OPEN = Instant.parse("2024-04-01T13:30:00Z");
  private static final long SLOT_MICROS = 1_000;
  private static final List<String> VENUES = List.of("north", "south", "east", "west", "dark");

  /// @param isWide whether lines go to two measurements, with more tags, fields and digits
  record Shape(int symbols, boolean isWide) {
    List<String> tables(String name) {
      return isWide ? List.of(name + "_spot", name + "_swap") : List.of(name);
    }

    /// All but the time, as QuestDB declares them.
    String columnsSql() {
      return Text.format("sym SYMBOL CAPACITY %d, ", 2 * symbols)
          + (isWide
              ? "side SYMBOL, venue SYMBOL, price DOUBLE, size DOUBLE, fee DOUBLE, id LONG,"
                  + " maker BOOLEAN, ref VARCHAR"
              : "price DOUBLE, size LONG");
    }
  }

  /// Bodies that are ready to send, so that making them takes no time from a server.
  record Requests(List<String> tables, List<byte[]> bodies, int lines) {
    long rows() {
      return (long) bodies.size() * lines;
    }
  }

  /// When the slot of time begins that a row, counting from 0, has to itself.
  static Instant timeOf(long row) {
    return OPEN.plus(row * SLOT_MICROS, ChronoUnit.MICROS);
  }

  /// Enough to have a server's code compiled.
  Feed warmUp() {
    return new Feed(shape, Math.min(rows, Math.min(3_000_000, 30_000L * lines)), lines);
  }

  /// The same for the same arguments.
  Requests requests(String name, double scale) {
    List<String> tables = shape.tables(name);
    Market market = new Market(shape, tables);
    List<byte[]> bodies = new ArrayList<>();
    for (long row = 0; row < rows * scale; row += lines) {
      bodies.add(market.body(row, lines));
    }
    return new Requests(tables, bodies, lines);
  }

  private static final class Market {
    private static final long OPEN_MICROS = ChronoUnit.MICROS.between(Instant.EPOCH, OPEN);

    private final SplittableRandom random = new SplittableRandom(SampleData.DEFAULT_SEED);
    private final StringBuilder text = new StringBuilder();
    private final Shape shape;
    private final List<String> tables;
    private final List<String> tickers;
    private final long[] cents;

    Market(Shape shape, List<String> tables) {
      this.shape = shape;
      this.tables = tables;
      this.tickers = IntStream.range(0, shape.symbols()).mapToObj(Trades::ticker).toList();
      this.cents = random.longs(shape.symbols(), 500, 50_000).toArray();
    }

    byte[] body(long first, int lines) {
      text.setLength(0);
      long micros = 0;
      for (long row = first; row < first + lines; row++) {
        if (row == first || random.nextInt(10) > 0) {
          micros = OPEN_MICROS + row * SLOT_MICROS + random.nextLong(SLOT_MICROS);
        }
        int symbol = random.nextInt(cents.length);
        cents[symbol] = Math.max(1, cents[symbol] + random.nextInt(-1, 2));
        text.append(any(tables)).append(",sym=").append(tickers.get(symbol));
        if (shape.isWide()) {
          wide(row, cents[symbol]);
        } else {
          text.append(" price=").append(Trades.decimal(cents[symbol], 2));
          text.append(",size=").append(random.nextInt(1, 1_000)).append('i');
        }
        text.append(' ').append(micros).append('\n');
      }
      return text.toString().getBytes(UTF_8);
    }

    private void wide(long row, long priceCents) {
      text.append(",side=").append(random.nextBoolean() ? "buy" : "sell");
      text.append(",venue=").append(any(VENUES));
      text.append(" price=")
          .append(Trades.decimal(priceCents * 1_000_000 + random.nextInt(1_000_000), 8));
      text.append(",size=").append(Trades.decimal(random.nextInt(1, 100_000_000), 6));
      text.append(",fee=").append(random.nextDouble(0.01, 1));
      text.append(",id=").append(row).append("i,maker=").append(random.nextBoolean());
      text.append(",ref=\"order ").append(Integer.toHexString(random.nextInt())).append('"');
    }

    private String any(List<String> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }
}
