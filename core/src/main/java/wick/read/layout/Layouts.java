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
  private static final String OHLCV = "time,open,high,low,close,volume";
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
              .when(sample -> Prices.areBidAndAsk(sample, 2, 3)),

          // NinjaTrader's bars look like HistData's if their volume is 0, so its names come first.
          ninjaTrader(OHLCV, sample -> Prices.areAlike(sample, 1, 4)).labelledByEnd(),
          histData("T").cells("time,bid,ask,_").looks(RUN_ON_MILLIS, NUMBER, NUMBER, ZERO),
          histData("(?<every>M1)")
              .cells("time,open,high,low,close,_")
              .looks(RUN_ON_SECONDS, NUMBER, NUMBER, NUMBER, NUMBER, ZERO),
          histData("(?<every>M1)")
              .cells("date,time,open,high,low,close,_")
              .when(sample -> sample.shapes().get(1) == Shape.CLOCK),
          histData("(?:(?<every>M1)|T(?:_[A-Z]+)?)"),
          ninjaTrader(OHLCV, sample -> Prices.areAlike(sample, 1, 4))
              .looks(RUN_ON_SECONDS, NUMBER, NUMBER, NUMBER, NUMBER, INTEGER)
              .labelledByEnd(),
          ninjaTrader("time,price,size", sample -> Prices.mayBePriceAndSize(sample, 1, 2))
              .looks(RUN_ON_SECONDS, NUMBER, INTEGER),
          ninjaTrader(
                  "time,price,bid,ask,size",
                  sample -> Prices.areAlike(sample, 1, 3) && !Prices.areOhlc(sample, 1))
              .looks(RUN_ON_SECONDS, NUMBER, NUMBER, NUMBER, INTEGER),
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
              .rename("quote_volume", "base_volume")
              .rename("quote_asset_volume", "base_volume")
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
          lean("lean-fxcm", "time,bid,ask", "tick").zone("-05:00").when(Layouts::isFromFxcm),
          lean("lean-fxcm", LEAN_BARS, "(?<every>second|minute)")
              .zone("-05:00")
              .when(Layouts::isFromFxcm),
          lean("lean", "time,bid,ask", "tick"),
          // Lean's equities have these columns too, but another zone and unit.
          lean("lean", LEAN_BARS, "(?<every>second|minute)")
              .when(sample -> !isIn(sample, "equity")),
          new Layout("bitcoincharts")
              .cells("time,price,size")
              .looks(EPOCH_SECONDS, TWELVE_PLACES, TWELVE_PLACES)
              .named("(?<sym>(?<exchange>[a-z0-9]+[A-Z]{0,2})(?<currency>[A-Z]{3}))")
              .when(sample -> isBareTrades(sample) || isShortBitcoincharts(sample)),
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
              .header(OHLCV)
              .named("(?<sym>[^/]+)_(?<every>H1)")
              .clue("_H1")
              .when(Layouts::countsMinutes)
              .rename("volume", "active_minutes"),
          new Layout("metatrader5")
              .header("date,time,bid,ask,last,volume,flags")
              .factsIn("(?<sym>[^/]+)_\\d{12}_\\d{12}"),
          new Layout("bybit")
              .header("timestamp,symbol,side,size,price,tickdirection,trdmatchid")
              .when(sample -> !sample.shapes().contains(Shape.DATE)),
          new Layout("bitmex").header("timestamp,symbol,side,size,price,tickdirection,trdmatchid"),
          // Updates to the book have a price and an amount too, but none is a trade.
          new Layout("tardis")
              .header("exchange,symbol,timestamp,local_timestamp")
              .rename("timestamp", "time")
              .times("local_timestamp")
              .trades("is_snapshot"),
          new Layout("databento")
              .header("ts_event,rtype,publisher_id,instrument_id")
              .rename("ts_event", "time")
              .times("ts_recv")
              .priceScale(9)
              .trades("action", "T"),
          new Layout("polygon")
              .header("ticker,sip_timestamp,participant_timestamp")
              .rename("sip_timestamp", "time")
              .times("participant_timestamp"),
          // Month first, as FXCM's own reader, fxcmpy, has it. Its weeks have no leading zero.
          new Layout("fxcm")
              .header("datetime,bid,ask")
              .named("(?<sym>[A-Z]{6})/\\d{4}/[1-9]\\d?")
              .dates(DateOrder.MDY, '/'));

  private Layouts() {}

  /// HistData documents UTC-5 all year, but its files follow New York's summer time.
  private static Layout histData(String kind) {
    return new Layout("histdata")
        .named("DAT_[A-Z]+_(?<sym>[A-Z0-9]+)_" + kind + "_\\d+")
        .clue("/DAT_")
        .zone(NEW_YORK);
  }

  /// Its names are no proof, since `AAPL 05-14` is one, so the rows must be of its kind too.
  private static Layout ninjaTrader(String cells, Predicate<Sample> rowsFit) {
    return new Layout("ninjatrader")
        .cells(cells)
        .named(NINJATRADER)
        .upperCaseSymbol()
        .when(sample ->
            (sample.header().isEmpty() || sample.mostly(0, RUN_ON_SECONDS))
                && sample.mostly(0, time -> !Shape.ordersOf(time).isEmpty())
                && rowsFit.test(sample));
  }

  private static Layout lean(String name, String cells, String resolution) {
    return new Layout(name)
        .cells(cells)
        .named(LEAN.replace("%s", resolution))
        .sinceMidnight(Times.MILLI)
        .upperCaseSymbol();
  }

  private static boolean isIn(Sample sample, String folder) {
    return sample.input().path().contains("/" + folder + "/");
  }

  private static boolean isFromFxcm(Sample sample) {
    return isIn(sample, "fxcm") && !isIn(sample, "oanda");
  }

  /// A name such as `EURUSD.csv` is weak evidence, so the rows must fit closely.
  private static boolean isBareTrades(Sample sample) {
    return sample.header().isEmpty()
        && sample.mostly(0, EPOCH_SECONDS)
        && Prices.mayBePriceAndSize(sample, 1, 2);
  }

  /// Its smallest markets have only a trade or two, whose size may happen to equal the price.
  private static boolean isShortBitcoincharts(Sample sample) {
    return sample.rows().size() < Prices.CONVINCING_ROWS && sample.mostly(2, TWELVE_PLACES);
  }

  /// Whether the last of six columns counts minutes of an hour. A small true volume seldom tops out
  /// at 60.
  private static boolean countsMinutes(Sample sample) {
    return sample.width() == 6
        && Arrays.stream(sample.numbers(5)).allMatch(n -> n <= 60 && n % 1 == 0)
        && Arrays.stream(sample.numbers(5)).filter(n -> n == 60).count() * 5 > sample.rows().size();
  }

  /// The names that `--input-format` takes.
  public static List<String> names() {
    return Stream.concat(ALL.stream(), Stream.of(GENERIC))
        .map(layout -> layout.name)
        .distinct()
        .toList();
  }

  /// The layouts that a path could decide for, for files that start like `sample`.
  static List<Layout> goingByName(Sample sample) {
    return ALL.stream().filter(layout -> layout.mayGoByName(sample)).toList();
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
        .filter(layout -> layout.hasWidthOf(sample))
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
