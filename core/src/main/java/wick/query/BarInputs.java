package wick.query;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bars.Aggregate;
import wick.bars.QuotePrices;
import wick.bars.Statistic;
import wick.data.Batch;
import wick.data.Field;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.read.layout.Headers;

/// Which columns of a source make its bars.
///
/// @param candles null where only statistics are asked for
/// @param statistics with each column under the name that it has in the source
/// @param quotes the bid and the ask, where a mid or a spread is made from them; else empty
record BarInputs(@Nullable CandleInputs candles, List<Statistic> statistics, List<String> quotes) {
  /// Also fixes those columns' types in `source`.
  static BarInputs choose(QuerySource source, BarRequest request) {
    CandleInputs candles = request.candles() ? CandleInputs.choose(source, request) : null;
    List<Statistic> statistics =
        request.statistics().stream().map(statistic -> resolve(statistic, source)).toList();
    BarInputs inputs = new BarInputs(candles, statistics, List.of());
    if (inputs.folded().stream().noneMatch(QuotePrices::makes)) {
      return inputs;
    }
    List<String> quotes = new ArrayList<>();
    for (String side : List.of(Names.BID, Names.ASK)) {
      String column = requireNonNullElse(Headers.withRole(side, source.schema()), side);
      quotes.add(source.numbers(column, "--price"));
      source.require(quotes.getLast(), Type.DOUBLE);
    }
    return new BarInputs(candles, statistics, quotes);
  }

  private static Statistic resolve(Statistic asked, QuerySource source) {
    List<String> columns = new ArrayList<>();
    for (String typed : asked.columns()) {
      String made = madeFromQuotes(typed, source);
      columns.add(made != null ? made : column(typed, asked, source));
    }
    return new Statistic(asked.name(), asked.function(), columns);
  }

  private static String column(String typed, Statistic statistic, QuerySource source) {
    String purpose = Text.quote(statistic.name());
    Field field = source.schema().field(source.find(typed, purpose));
    Statistic.Function function = statistic.function();
    boolean orders = function == Statistic.Function.MIN || function == Statistic.Function.MAX;
    if (!function.takesAnyType()
        && !field.type().isNumber()
        && !(orders && field.type() == Type.TIME)) {
      throw new UsageException(
          purpose + " needs numbers, which " + Text.quote(typed) + " does not hold",
          "give it another column");
    }
    if (field.type() == Type.TEXT && function != Statistic.Function.COUNT) {
      // A bar would keep every text that was once its last.
      source.require(field.name(), Type.SYMBOL);
    }
    return field.name();
  }

  /// The column that stands for `mid` or `spread` where the source has none of that name.
  static @Nullable String madeFromQuotes(String typed, QuerySource source) {
    Field made =
        switch (typed.toLowerCase(Locale.ROOT)) {
          case "mid" -> QuotePrices.MID;
          case "spread" -> QuotePrices.SPREAD;
          default -> null;
        };
    return made == null || Headers.resolve(typed, source.schema()) != null ? null : made.name();
  }

  /// The columns that a row needs a value in to count.
  List<String> prices() {
    return candles == null ? List.of() : candles.prices();
  }

  boolean rollsUp() {
    return prices().size() > 1;
  }

  private List<String> folded() {
    List<String> columns = new ArrayList<>(candles == null ? List.of() : candles.columns());
    statistics.forEach(statistic -> columns.addAll(statistic.columns()));
    return columns;
  }

  /// The columns to read.
  List<String> columns() {
    return Stream.concat(quotes.stream(), folded().stream())
        .filter(column -> !QuotePrices.makes(column))
        .distinct()
        .toList();
  }

  /// A function for one thread, which adds the columns that are made from quotes.
  UnaryOperator<Batch> completer() {
    return quotes.isEmpty()
        ? UnaryOperator.identity()
        : new QuotePrices(quotes.getFirst(), quotes.getLast(), folded())::addTo;
  }

  List<Aggregate> aggregates(QuerySource source) {
    List<Aggregate> aggregates =
        new ArrayList<>(candles == null ? List.of() : candles.aggregates(source.symbols()));
    Schema input = source.schema().with(QuotePrices.MID).with(QuotePrices.SPREAD);
    long keepers = statistics.stream().filter(each -> each.function().keepsValues()).count();
    long memoryBytes = source.resources().memoryBytes() / Math.max(keepers, 1);
    for (Statistic statistic : statistics) {
      aggregates.add(statistic.aggregate(input, source.symbols(), memoryBytes));
    }
    return aggregates;
  }
}
