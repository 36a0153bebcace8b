package wick.query;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bars.Aggregate;
import wick.bars.Blank;
import wick.bars.Count;
import wick.bars.Ohlc;
import wick.bars.QuotePrices;
import wick.bars.Volume;
import wick.data.Dictionary;
import wick.data.Names;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;

/// Which columns of a source make the usual columns of its bars.
///
/// @param prices one column for ticks, or open, high, low and close for bars
/// @param turnover the columns whose product is a row's turnover
/// @param count for bars, the column that counts their ticks
record CandleInputs(
    List<String> prices, @Nullable String size, List<String> turnover, @Nullable String count) {

  /// Also fixes those columns' types in `source`.
  static CandleInputs choose(QuerySource source, BarRequest request) {
    CandleInputs inputs = source.holdsBars() ? ofBars(source, request) : ofTicks(source, request);
    for (String column : inputs.columns()) {
      if (!QuotePrices.makes(column)) {
        source.require(column, column.equals(inputs.count()) ? Type.INTEGER : Type.DOUBLE);
      }
    }
    return inputs;
  }

  private static CandleInputs ofTicks(QuerySource source, BarRequest request) {
    String asked = requireNonNullElse(request.price(), source.defaultPrice());
    String made = BarInputs.madeFromQuotes(asked, source);
    String price = made != null ? made : source.numbers(asked, "--price");
    String size =
        request.size() != null ? source.numbers(request.size(), "--size") : source.sizeFor(price);
    return new CandleInputs(
        List.of(price), size, size == null ? List.of() : List.of(price, size), null);
  }

  private static CandleInputs ofBars(QuerySource source, BarRequest request) {
    String asked = requireNonNullElse(request.price(), Names.BID).toLowerCase(Locale.ROOT);
    boolean hasAsks = source.schema().has("ask_close");
    if (request.price() != null
        && !(hasAsks && (asked.equals(Names.BID) || asked.equals(Names.ASK)))) {
      throw new UsageException(
          "the input holds bars, which have no " + Text.quote(asked) + " to make new ones from",
          hasAsks ? "use --price bid or --price ask" : "leave out --price");
    }
    List<String> prices =
        Names.OHLC.stream()
            .map(name -> source.numbers(asked.equals(Names.ASK) ? "ask_" + name : name, "--price"))
            .toList();
    String count = source.alwaysHas(Names.COUNT) ? Names.COUNT : null;
    if (request.size() != null) {
      return new CandleInputs(prices, source.numbers(request.size(), "--size"), List.of(), count);
    }
    if (!source.schema().has(Names.VOLUME)) {
      return new CandleInputs(prices, null, List.of(), count);
    }
    List<String> turnover =
        source.alwaysHas(Names.QUOTE_VOLUME)
            ? List.of(Names.QUOTE_VOLUME)
            : source.alwaysHas(Names.VWAP) ? List.of(Names.VWAP, Names.VOLUME) : List.of();
    return new CandleInputs(prices, Names.VOLUME, turnover, count);
  }

  private boolean rollsUp() {
    return prices.size() > 1;
  }

  /// The columns that are folded.
  List<String> columns() {
    List<String> columns = new ArrayList<>(prices);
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
