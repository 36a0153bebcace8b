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
import wick.bars.MidPrices;
import wick.bars.Ohlc;
import wick.bars.Volume;
import wick.data.Dictionary;
import wick.data.Names;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.read.layout.Headers;

/// Which columns of a source make its bars.
///
/// @param prices one column for ticks, or open, high, low and close for bars
/// @param turnover the columns whose product is a row's turnover
/// @param count for bars, the column that counts their ticks
record BarInputs(
    List<String> prices, @Nullable String size, List<String> turnover, @Nullable String count) {
  private static final List<String> OHLC = List.of(Names.OPEN, Names.HIGH, Names.LOW, Names.CLOSE);

  /// Also fixes those columns' types in `source`.
  static BarInputs choose(QuerySource source, BarRequest request) {
    BarInputs inputs = source.holdsBars() ? ofBars(source, request) : ofTicks(source, request);
    for (String column : inputs.columns()) {
      source.require(column, column.equals(inputs.count()) ? Type.INTEGER : Type.DOUBLE);
    }
    return inputs;
  }

  private static BarInputs ofTicks(QuerySource source, BarRequest request) {
    String asked = requireNonNullElse(request.price(), source.defaultPrice());
    String price;
    if (asked.equalsIgnoreCase("mid") && Headers.resolve(asked, source.schema()) == null) {
      source.numbers(Names.BID, "--price");
      source.numbers(Names.ASK, "--price");
      price = MidPrices.MID.name();
    } else {
      price = source.numbers(asked, "--price");
    }
    String size =
        request.size() != null ? source.numbers(request.size(), "--size") : source.sizeFor(price);
    return new BarInputs(
        List.of(price), size, size == null ? List.of() : List.of(price, size), null);
  }

  private static BarInputs ofBars(QuerySource source, BarRequest request) {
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
            .map(name -> source.numbers(asked.equals(Names.ASK) ? "ask_" + name : name, "--price"))
            .toList();
    String count = source.alwaysHas(Names.COUNT) ? Names.COUNT : null;
    if (request.size() != null) {
      return new BarInputs(prices, source.numbers(request.size(), "--size"), List.of(), count);
    }
    if (!source.schema().has(Names.VOLUME)) {
      return new BarInputs(prices, null, List.of(), count);
    }
    List<String> turnover =
        source.alwaysHas(Names.QUOTE_VOLUME)
            ? List.of(Names.QUOTE_VOLUME)
            : source.alwaysHas(Names.VWAP) ? List.of(Names.VWAP, Names.VOLUME) : List.of();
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
