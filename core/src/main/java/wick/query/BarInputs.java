package wick.query;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bars.Aggregate;
import wick.bars.Blank;
import wick.bars.Count;
import wick.bars.MidPrices;
import wick.bars.Ohlc;
import wick.bars.Volume;
import wick.data.Dictionary;
import wick.data.Names;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.read.Source;
import wick.read.layout.Headers;
import wick.read.layout.Kind;

/// Which columns of some files make their bars.
///
/// @param prices one column for ticks, or open, high, low and close for bars
/// @param turnover the columns whose product is a row's turnover
/// @param count for bars, the column that counts their ticks
record BarInputs(
    List<String> prices, @Nullable String size, List<String> turnover, @Nullable String count) {
  private static final List<String> OHLC = List.of(Names.OPEN, Names.HIGH, Names.LOW, Names.CLOSE);

  /// Also fixes those columns' types in `source`.
  ///
  /// @param tradesSeen whether files that looked like quotes have turned out to have trades too
  static BarInputs choose(Source source, BarRequest request, boolean tradesSeen) {
    boolean bars = source.readings().stream().anyMatch(reading -> reading.kind() == Kind.BARS);
    BarInputs inputs = bars ? ofBars(source, request) : ofTicks(source, request, tradesSeen);
    for (String column : inputs.columns()) {
      source.require(column, column.equals(inputs.count()) ? Type.INTEGER : Type.DOUBLE);
    }
    return inputs;
  }

  private static BarInputs ofTicks(Source source, BarRequest request, boolean tradesSeen) {
    boolean quotes =
        !tradesSeen
            && source.readings().stream().allMatch(reading -> reading.kind() == Kind.QUOTES);
    String asked = request.price();
    String price;
    if (asked == null) {
      price = quotes && !source.readings().isEmpty() ? Names.BID : Names.PRICE;
      Columns.inEveryFile(source, price, "--price");
    } else if (asked.equalsIgnoreCase("mid")
        && Headers.resolve(asked, source.schema()) == null
        && !source.readings().isEmpty()) {
      Columns.inEveryFile(source, Names.BID, "--price");
      Columns.inEveryFile(source, Names.ASK, "--price");
      price = MidPrices.MID.name();
    } else {
      price = Columns.inEveryFile(source, asked, "--price");
    }
    // MetaTrader's quotes have a column for the size of trades, and leave it empty.
    boolean sized =
        source.schema().has(Names.SIZE)
            && !(quotes && source.schema().has(Names.PRICE) && !price.equals(Names.PRICE));
    String size =
        request.size() != null
            ? Columns.inEveryFile(source, request.size(), "--size")
            : sized ? Names.SIZE : null;
    return new BarInputs(
        List.of(price), size, size == null ? List.of() : List.of(price, size), null);
  }

  private static BarInputs ofBars(Source source, BarRequest request) {
    String asked = requireNonNullElse(request.price(), Names.BID).toLowerCase(Locale.ROOT);
    boolean hasAsks = source.schema().has("ask_close");
    if (request.price() != null
        && !(hasAsks && (asked.equals(Names.BID) || asked.equals(Names.ASK)))) {
      throw new UsageException(
          "the input holds bars, which have no " + Text.quote(asked) + " to make new ones from",
          hasAsks ? "use --price bid or --price ask" : "leave out --price");
    }
    List<String> prices =
        OHLC.stream()
            .map(name ->
                Columns.inEveryFile(
                    source, asked.equals(Names.ASK) ? "ask_" + name : name, "--price"))
            .toList();
    Predicate<String> inAll =
        name -> source.readings().stream().allMatch(reading -> reading.has(name));
    String count = inAll.test(Names.COUNT) ? Names.COUNT : null;
    if (request.size() != null) {
      return new BarInputs(
          prices, Columns.inEveryFile(source, request.size(), "--size"), List.of(), count);
    }
    if (!source.schema().has(Names.VOLUME)) {
      return new BarInputs(prices, null, List.of(), count);
    }
    List<String> turnover =
        inAll.test(Names.QUOTE_VOLUME)
            ? List.of(Names.QUOTE_VOLUME)
            : inAll.test(Names.VWAP) ? List.of(Names.VWAP, Names.VOLUME) : List.of();
    return new BarInputs(prices, Names.VOLUME, turnover, count);
  }

  boolean isMid() {
    return prices.getFirst().equals(MidPrices.MID.name());
  }

  boolean rollsUp() {
    return prices.size() > 1;
  }

  /// The columns to read.
  List<String> columns() {
    List<String> columns = new ArrayList<>(isMid() ? List.of(Names.BID, Names.ASK) : prices);
    Stream.of(size, count).filter(Objects::nonNull).forEach(columns::add);
    turnover.stream().filter(name -> !prices.contains(name)).forEach(columns::add);
    return columns;
  }

  List<Aggregate> aggregates(Dictionary symbols) {
    Count counts = new Count(count);
    return List.of(
        rollsUp()
            ? new Ohlc(prices.get(0), prices.get(1), prices.get(2), prices.get(3), symbols)
            : Ohlc.of(prices.getFirst(), symbols),
        size == null ? new Blank(Volume.RESULTS) : new Volume(size, turnover),
        rollsUp() && count == null ? new Blank(counts.results()) : counts);
  }
}
