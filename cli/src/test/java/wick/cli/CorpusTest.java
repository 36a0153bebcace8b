package wick.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static wick.cli.Run.wick;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Real vendors' files, against the readings that `corpus/README.md` lists for them.
class CorpusTest {
  private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+");
  private static final Pattern NUMBER = Pattern.compile("\\d+(?:\\.\\d+)?");
  private static final String LEAN = "corpus/lean/forex/oanda/%s/eurusd/20140504_quote.zip";

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          truefx/EURUSD-2016-07.csv,                                   EUR/USD,       bid,
          bitcoincharts/bcmMBUSD.csv.gz,                               bcmMBUSD,      price, size
          bitcoincharts/bitstampUSD.csv,                               bitstampUSD,   price, size
          binance/FXSUSDT-aggTrades-2023-10-29.csv,                    FXSUSDT,       price, size
          binance/BTCUSDT-1m-2020-01-01.zip,                           BTCUSDT,       close, volume
          histdata/DAT_ASCII_EURUSD_T_202001.csv,                      EURUSD,        bid,
          histdata/DAT_ASCII_EURUSD_M1_201706.csv,                     EURUSD,        close,
          dukascopy/USA500.IDXUSD_Ticks_04.09.2023-04.09.2023.csv,     USA500.IDXUSD, bid,   bid_size
          dukascopy/USA500IDXUSD_H1.csv,                               USA500IDXUSD,  close,
          metatrader5/TEST_QUOTES.csv,                                 TEST,          bid,
          kraken/BCHEUR.csv,                                           BCHEUR,        price, size
          bybit/FXSUSDT2023-10-10.csv,                                 FXSUSDT,       price, size
          tardis/binance-futures_trades_2020-02-22_BTCUSDT.csv,        BTCUSDT,       price, size
          tardis/binance-futures_quotes_2020-02-22_BTCUSDT.csv,        BTCUSDT,       bid,   bid_size
          databento/mbo.csv,                                           ARL,           price, size
          lobster/MSFT_2012-06-21_34200000_37800000_message_50.csv,    MSFT,          price, size
          ninjatrader/nt-spy-minute-2011-03.csv,                       SPY,           close, volume
          lean/forex/oanda/tick/eurusd/20140504_quote.zip,             EURUSD,        bid,
          lean/forex/oanda/minute/eurusd/20140504_quote.zip,           EURUSD,        close,
          """)
  void eachFileGivesItsListedReadingWithNoFlags(
      String name, String symbol, String price, String size) throws IOException {
    List<String> listed = listing(name);
    Run ticks = wick("ticks", Shared.file("corpus/" + name));

    List<String> times = ticks.column("time");
    assertThat(times).hasSize(numbers(listed.get(3).replace(",", "")).getFirst().intValueExact());
    assertThat(ticks.column("sym")).containsOnly(symbol);
    assertThat(Stream.of(times.getFirst(), times.getLast()).map(Instant::parse))
        .containsExactlyElementsOf(
            TIME.matcher(listed.get(5))
                .results()
                .map(time -> Instant.parse(time.group() + "Z"))
                .toList());

    List<BigDecimal> check = numbers(listed.get(9).replaceAll("\\(.*\\)", ""));
    assertPrices(
        values(ticks, price),
        listed.get(9),
        size == null ? check : check.subList(0, check.size() - 1));
    if (size == null) {
      assertThat(wick("bars", Shared.file("corpus/" + name), "--every 1mo").column("volume"))
          .containsOnly("");
    } else {
      BigDecimal sum = values(ticks, size).stream().reduce(BigDecimal.ZERO, BigDecimal::add);
      assertNear(sum, check.getLast());
    }
  }

  @ParameterizedTest
  @CsvSource({"bid, ''", "ask, ask_"})
  void leansTicksGiveLeansOwnBars(String side, String prefix) {
    Run made = wick("bars", Shared.file(LEAN.replace("%s", "tick")), "--every 1m --price", side);
    Run theirs = wick("ticks", Shared.file(LEAN.replace("%s", "minute")));

    assertThat(made.column("time")).hasSize(157).isEqualTo(theirs.column("time"));
    for (String price : List.of("open", "high", "low", "close")) {
      assertThat(made.column(price)).isEqualTo(theirs.column(prefix + price));
    }
  }

  @Test
  void dukascopysTicksGiveTheHourlyBarsBesideThem() {
    Path ticks = Shared.file("corpus/dukascopy/USA500.IDXUSD_Ticks_04.09.2023-04.09.2023.csv");
    Run made = wick("bars", ticks, "--every 1h --from 2023-09-04");
    Run theirs = wick("ticks", Shared.file("corpus/dukascopy/USA500IDXUSD_H1.csv"), "--limit 4");

    assertThat(made.column("time")).isEqualTo(theirs.column("time"));
    for (String price : List.of("open", "high", "low", "close")) {
      for (int bar = 0; bar < 4; bar++) {
        assertNear(values(made, price).get(bar), values(theirs, price).get(bar));
      }
    }
  }

  @Test
  void aListingPageIsRefusedAloneAndSkippedInItsFolder() {
    wick("ticks", Shared.file("corpus/bitcoincharts/csv_index.html")).refused("is a web page");

    Run folder = wick("ticks", Shared.file("corpus/bitcoincharts"));
    assertThat(folder.rows()).hasSize(3136);
    assertThat(folder.err()).contains("Skipped", "csv_index.html");
  }

  private static void assertPrices(
      List<BigDecimal> prices, String wording, List<BigDecimal> listed) {
    BigDecimal high = prices.stream().reduce(BigDecimal::max).orElseThrow();
    BigDecimal low = prices.stream().reduce(BigDecimal::min).orElseThrow();
    List<BigDecimal> found = List.of(prices.getFirst(), high, low, prices.getLast());
    if (wording.contains("throughout")) {
      found = Stream.of(high, low).distinct().toList();
    } else if (wording.contains("rows are trades")) {
      found = List.of(BigDecimal.valueOf(prices.size()), prices.getFirst(), prices.getLast());
    }
    assertThat(found).hasSameSizeAs(listed);
    for (int index = 0; index < listed.size(); index++) {
      assertNear(found.get(index), listed.get(index));
    }
  }

  /// Dukascopy's numbers carry float residue, as in 4515.664000000001, which the listing drops.
  private static void assertNear(BigDecimal found, BigDecimal listed) {
    assertThat(found).isCloseTo(listed, within(new BigDecimal("1e-10")));
  }

  /// The cells of the file's row in the table, numbered from 1.
  private static List<String> listing(String name) throws IOException {
    return Files.readAllLines(Shared.file("corpus/README.md")).stream()
        .filter(line -> line.startsWith("| `" + name + "`"))
        .flatMap(line -> Stream.of(line.split("\\|", -1)))
        .toList();
  }

  private static List<BigDecimal> numbers(String text) {
    return NUMBER.matcher(text).results().map(MatchResult::group).map(BigDecimal::new).toList();
  }

  private static List<BigDecimal> values(Run run, String column) {
    return run.column(column).stream()
        .filter(cell -> !cell.isEmpty())
        .map(BigDecimal::new)
        .toList();
  }
}
