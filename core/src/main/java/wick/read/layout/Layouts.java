package wick.read.layout;

import static wick.read.layout.Look.BOOLEAN;
import static wick.read.layout.Look.DATE;
import static wick.read.layout.Look.EPOCH_FINE;
import static wick.read.layout.Look.EPOCH_SECONDS;
import static wick.read.layout.Look.INTEGER;
import static wick.read.layout.Look.NUMBER;
import static wick.read.layout.Look.PAIR;
import static wick.read.layout.Look.RUN_ON_MILLIS;
import static wick.read.layout.Look.RUN_ON_SECONDS;
import static wick.read.layout.Look.TWELVE_PLACES;
import static wick.read.layout.Look.ZERO;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.DateOrder;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.WickException;

/// The vendors' formats. The first that fits a file is used. Paths are matched less their endings.
public final class Layouts {
  /// The layout of a file that is no vendor's.
  static final Layout GENERIC = new Layout("csv");

  private static final String NEW_YORK = "America/New_York";
  private static final String BINANCE =
      "(?:(?<market>spot|futures/um|futures/cm)/.*)?(?<![^/])(?<sym>[^/-]+)-%s-\\d{4}-\\d\\d(?:-\\d\\d)?";
  private static final String BINANCE_BARS = BINANCE.replace("%s", "(?<every>\\d+(?:[smhdw]|mo))");
  private static final String AGG_TRADES =
      "agg_trade_id,price,size,first_trade_id,last_trade_id,time,is_buyer_maker";
  private static final String TRADES = "id,price,size,quote_qty,time,is_buyer_maker";
  private static final String BARS =
      "time,open,high,low,close,volume,close_time,quote_volume,count,taker_buy_volume,"
          + "taker_buy_quote_volume,ignore";
  private static final String HISTDATA = "DAT_[A-Z]+_(?<sym>[A-Z0-9]+)_%s_\\d+";
  private static final String NINJATRADER =
      "(?:nt-)?(?<sym>(?<=nt-)[a-z]+|[A-Z0-9]+ \\d\\d-\\d\\d|[^/]+(?=\\.Last))(?:-minute-[-\\d]+|\\.Last)?";
  private static final String LEAN = "(?<date>\\d{8})_(?<sym>[a-z0-9]+)_%s_quote";
  private static final String LEAN_BARS =
      "time,open,high,low,close,bid_size,ask_open,ask_high,ask_low,ask_close,ask_size";

  private static final List<Layout> ALL =
      List.of(
          new Layout("truefx")
              .cells("sym,time,bid,ask")
              .looks(PAIR, DATE, NUMBER, NUMBER)
              .when(sample -> Shapes.areBidAndAsk(sample, 2, 3)),

          // HistData documents UTC-5 all year, but its files follow New York's summer time.
          new Layout("histdata")
              .cells("time,bid,ask,_")
              .looks(RUN_ON_MILLIS, NUMBER, NUMBER, ZERO)
              .named(HISTDATA.replace("%s", "T"))
              .zone(NEW_YORK),
          new Layout("histdata")
              .cells("time,open,high,low,close,_")
              .looks(RUN_ON_SECONDS, NUMBER, NUMBER, NUMBER, NUMBER, ZERO)
              .named(HISTDATA.replace("%s", "(?<every>M1)"))
              .zone(NEW_YORK),
          new Layout("histdata")
              .cells("date,time,open,high,low,close,_")
              .named(HISTDATA.replace("%s", "(?<every>M1)"))
              .zone(NEW_YORK),
          ninjaTrader("time,open,high,low,close,volume")
              .looks(RUN_ON_SECONDS, NUMBER, NUMBER, NUMBER, NUMBER, INTEGER)
              .labelledByEnd(),
          ninjaTrader("time,price,size")
              .looks(RUN_ON_SECONDS, NUMBER, INTEGER)
              .when(sample -> !Shapes.areBidAndAsk(sample, 1, 2)),
          ninjaTrader("time,price,bid,ask,size")
              .looks(RUN_ON_SECONDS, NUMBER, NUMBER, NUMBER, INTEGER)
              .when(sample -> !Shapes.areOhlc(sample, 1)),
          new Layout("binance-aggtrades")
              .cells(AGG_TRADES + ",is_best_match")
              .looks(INTEGER, NUMBER, NUMBER, INTEGER, INTEGER, EPOCH_FINE, BOOLEAN, BOOLEAN)
              .named(BINANCE.replace("%s", "aggTrades")),
          new Layout("binance-aggtrades")
              .cells(AGG_TRADES)
              .looks(INTEGER, NUMBER, NUMBER, INTEGER, INTEGER, EPOCH_FINE, BOOLEAN)
              .named(BINANCE.replace("%s", "aggTrades")),
          new Layout("binance-trades")
              .cells(TRADES + ",is_best_match")
              .looks(INTEGER, NUMBER, NUMBER, NUMBER, EPOCH_FINE, BOOLEAN, BOOLEAN)
              .named(BINANCE.replace("%s", "trades")),
          new Layout("binance-trades")
              .cells(TRADES)
              .looks(INTEGER, NUMBER, NUMBER, NUMBER, EPOCH_FINE, BOOLEAN)
              .named(BINANCE.replace("%s", "trades")),
          // Coin-margined futures count contracts, so no column gives a turnover for vwap.
          new Layout("binance-coin-bars")
              .cells(BARS.replace("quote_volume", "base_volume"))
              .named(BINANCE_BARS)
              .when(sample -> FileNames.stem(sample.input().path()).contains("USD_"))
              .times("close_time"),
          new Layout("binance-bars")
              .cells(BARS)
              .looks(
                  EPOCH_FINE, NUMBER, NUMBER, NUMBER, NUMBER, NUMBER, EPOCH_FINE, NUMBER, INTEGER)
              .named(BINANCE_BARS)
              .times("close_time"),
          new Layout("lobster")
              .cells("time,type,order_id,size,price,direction")
              .named("(?<sym>[^/_]+)_(?<date>\\d{4}-\\d\\d-\\d\\d)_\\d+_\\d+_message_\\d+")
              .sinceMidnight(Times.SECOND)
              .zone(NEW_YORK)
              .priceScale(4)
              .trades("type", "4", "5"),
          lean("lean-fxcm", "time,bid,ask", "tick").zone("-05:00").when(in("fxcm")),
          lean("lean-fxcm", LEAN_BARS, "(?<every>second|minute)").zone("-05:00").when(in("fxcm")),
          lean("lean", "time,bid,ask", "tick"),
          // Lean's equities have these columns too, but another zone and unit.
          lean("lean", LEAN_BARS, "(?<every>second|minute)").when(in("equity").negate()),
          new Layout("bitcoincharts")
              .cells("time,price,size")
              .looks(EPOCH_SECONDS, TWELVE_PLACES, TWELVE_PLACES)
              .named("(?<sym>(?<exchange>[a-z0-9]+[A-Z]{0,2})(?<currency>[A-Z]{3}))")
              .when(Layouts::isBareTrades),
          new Layout("kraken")
              .cells("time,price,size")
              .named(
                  "(?<sym>[A-Z0-9]{2,}(?:USD[TC]?|EUR|GBP|JPY|CAD|CHF|AUD|AED|XBT|BTC|ETH|DAI|DOT))")
              .when(Layouts::isBareTrades),
          new Layout("dukascopy")
              .header("ask,bid,askvolume,bidvolume")
              .factsIn("(?<sym>[^/]+)_Ticks_[^/]+")
              .dates(DateOrder.DMY, '.'),
          new Layout("dukascopy-bars")
              .header("time,open,high,low,close,volume=active_minutes")
              .named("(?<sym>[^/]+)_(?<every>H1)")
              .when(sample ->
                  sample.width() == 6
                      && Arrays.stream(sample.numbers(5)).allMatch(n -> n <= 60 && n % 1 == 0)),
          new Layout("metatrader5")
              .header("date,time,bid,ask,last,volume,flags")
              .factsIn("(?<sym>[^/]+)_\\d{12}_\\d{12}"),
          new Layout("bybit")
              .header("timestamp,symbol,side,size,price,tickdirection,trdmatchid")
              .when(sample -> !sample.shapes().contains(Shape.DATE)),
          new Layout("bitmex").header("timestamp,symbol,side,size,price,tickdirection,trdmatchid"),
          new Layout("tardis")
              .header("exchange,symbol,timestamp=time,local_timestamp")
              .times("local_timestamp"),
          new Layout("databento")
              .header("ts_event=time,rtype,publisher_id,instrument_id")
              .times("ts_recv")
              .priceScale(9)
              .trades("action", "T"),
          new Layout("polygon")
              .header("ticker,sip_timestamp=time,participant_timestamp")
              .times("participant_timestamp"),
          new Layout("fxcm")
              .header("datetime,bid,ask")
              .named("(?<sym>[A-Z]{6})/\\d{4}/\\d\\d?")
              .dates(DateOrder.MDY, '/'));

  private Layouts() {}

  private static Layout ninjaTrader(String cells) {
    return new Layout("ninjatrader").cells(cells).named(NINJATRADER).upperCaseSymbol();
  }

  private static Layout lean(String name, String cells, String resolution) {
    return new Layout(name)
        .cells(cells)
        .named(LEAN.replace("%s", resolution))
        .sinceMidnight(Times.MILLI)
        .upperCaseSymbol();
  }

  private static Predicate<Sample> in(String folder) {
    return sample -> sample.input().path().contains("/" + folder + "/");
  }

  /// A name such as `EURUSD.csv` is weak evidence, so the rows must not look like quotes.
  private static boolean isBareTrades(Sample sample) {
    return sample.header().isEmpty()
        && (sample.mostly(0, EPOCH_SECONDS)
            || sample.shapes().getFirst() == Shape.DATE
            || sample.mostly(0, EPOCH_FINE))
        && sample.shapes().get(1) == Shape.NUMBER
        && !Shapes.areBidAndAsk(sample, 1, 2);
  }

  /// The names that `--input-format` takes.
  public static List<String> names() {
    return Stream.concat(ALL.stream(), Stream.of(GENERIC))
        .map(layout -> layout.name)
        .distinct()
        .toList();
  }

  static Layout choose(Sample sample, @Nullable String asked, List<Decision> decisions) {
    if (asked != null) {
      Layout layout = named(asked.toLowerCase(Locale.ROOT), sample);
      decisions.add(new Decision("layout", layout.name, "--input-format"));
      return layout;
    }
    for (Layout layout : ALL) {
      String reason = layout.reasonFor(sample);
      if (reason != null) {
        decisions.add(new Decision("layout", layout.name, reason));
        return layout;
      }
    }
    decisions.add(new Decision("layout", "no vendor's", "none fits its name, header or rows"));
    return GENERIC;
  }

  private static Layout named(String name, Sample sample) {
    if (name.equals(GENERIC.name) || name.equals("parquet")) {
      return GENERIC;
    }
    List<Layout> variants = ALL.stream().filter(layout -> layout.name.equals(name)).toList();
    if (variants.isEmpty()) {
      throw new UsageException(
          "there is no input format " + Text.quote(name),
          "use one of " + String.join(", ", names()));
    }
    return variants.stream()
        .filter(layout -> layout.cells.isEmpty() || layout.cells.size() == sample.width())
        .findFirst()
        .orElseThrow(() ->
            new WickException(
                "its rows have "
                    + sample.width()
                    + " cells, but "
                    + name
                    + " has "
                    + String.join(",", variants.getFirst().cells),
                "leave out --input-format, or name the columns with --input-columns"));
  }
}
