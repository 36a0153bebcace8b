package wick.read.layout;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Names;
import wick.data.NumberText;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.WickException;
import wick.data.Zone;
import wick.read.archive.Input;

/// Makes the [Reading] of an input.
public final class Planner {
  private static final Set<String> PRICES =
      Set.of(Names.PRICE, Names.BID, Names.ASK, Names.OPEN, Names.HIGH, Names.LOW, Names.CLOSE);
  private static final Set<String> AMOUNTS =
      Set.of(
          Names.SIZE,
          Names.BID_SIZE,
          Names.ASK_SIZE,
          Names.ORDER_PRICE,
          Names.ORDER_SIZE,
          Names.VOLUME,
          Names.QUOTE_VOLUME,
          Names.VWAP,
          "ask_open",
          "ask_high",
          "ask_low",
          "ask_close");

  final Sample sample;
  final Hints hints;
  private final List<Decision> decisions;
  final Layout layout;
  private final Map<String, String> facts;
  final List<String> names;
  final Constants constants;
  final Reading reading;

  private Planner(Sample sample, Hints hints, List<Decision> decisions) {
    this.sample = sample;
    this.hints = hints;
    this.decisions = decisions;
    this.layout = Layouts.choose(sample, hints.layout(), decisions);
    this.facts = layout.facts(sample.input().path());
    this.names = names();
    this.constants = new Constants(layout, names, hints);
    this.reading = reading();
  }

  /// Null if the input is blank.
  public static @Nullable Reading plan(Input input, Hints hints) {
    Planner planner = of(input, hints);
    return planner == null ? null : planner.reading;
  }

  static @Nullable Planner of(Input input, Hints hints) {
    List<Decision> decisions = new ArrayList<>();
    decisions.add(new Decision("container", input.container(), "its first bytes"));
    try {
      Sample sample =
          input.isParquet()
              ? ParquetSampler.sample(input, decisions)
              : TextSampler.sample(input, hints, decisions);
      return sample == null ? null : new Planner(sample, hints, decisions);
    } catch (IOException e) {
      throw input.failure(e).at(input.name());
    } catch (UsageException e) {
      throw e;
    } catch (WickException e) {
      input.verify();
      throw e.at(input.name());
    }
  }

  /// The type that a column guessed as `type` needs, now that `value` has turned up in it.
  public static Type widen(Type type, String value, NumberText.Mark mark) {
    Type wider = type.widen(NumberPlanner.typeOf(value, mark));
    return wider == type ? Type.TEXT : wider;
  }

  private List<String> names() {
    List<String> given = hints.columns();
    if (!given.isEmpty()) {
      if (given.size() != sample.width()) {
        throw new WickException(
            "its rows have "
                + Text.count(sample.width(), "cell")
                + ", but --input-columns names "
                + given.size(),
            "name each column, using _ for one to leave out");
      }
      return Headers.name(given, sample, Map.of(), hints);
    }
    if (!sample.header().isEmpty()) {
      return Headers.name(sample.header(), sample, layout.renames, hints);
    }
    return layout.cells.isEmpty() ? Shapes.name(sample) : layout.cells;
  }

  private Reading reading() {
    TimePlanner times = new TimePlanner(sample, layout, hints, decisions);
    Origin time = time(times);
    FirstTimes first = new FirstTimes(sample, time);
    boolean headed = time.cell() >= 0 && !sample.header().isEmpty();
    Zone zone = times.zone(headed ? sample.header().get(time.cell()) : "", first.areWallTimes());
    NumberText.Mark mark = NumberPlanner.decimalMark(sample, numberCells(), hints, decisions);
    Reading.TradeRows trades = tradeRows();
    Kind kind = kind();
    Map<String, Origin> byName = columns(time, times, mark, trades != null);
    if (mayHideSymbols()) {
      UnnamedSymbols.refuse(sample, names, mark);
    }
    constants
        .of(sample.input().path(), kind == Kind.BARS, first.firstDay())
        .forEach((name, value) -> {
          byName.put(name, new Origin.Constant(name, knownType(name, Type.TEXT), value));
          decisions.add(new Decision(name, value, constants.isGiven(name) ? "--set" : "its path"));
        });
    List<Origin> columns = List.copyOf(byName.values());
    boolean newestFirst = first.runBackwards(zone);
    decisions.add(
        new Decision(
            "order",
            newestFirst ? "newest first" : "oldest first, or none",
            "its first rows; the rest are checked when read"));
    Reading.BarForm bars =
        kind == Kind.BARS
            ? BarPlanner.plan(first, layout, facts.get("every"), hints, decisions)
            : null;
    return new Reading(
        sample.input(),
        layout.name,
        kind,
        sample.text(),
        mark,
        columns,
        !constants.takeSymbolFromName(sample.input().path()),
        zone,
        newestFirst,
        trades,
        bars,
        steadyValues(columns),
        decisions);
  }

  private Origin time(TimePlanner times) {
    int cell = names.indexOf(Names.TIME);
    if (cell >= 0) {
      String day = hints.constants().getOrDefault(Headers.DATE, facts.get("date"));
      return times.plan(cell, names.indexOf(Headers.DATE), day);
    }
    if (hints.stamp() == null) {
      throw new WickException(
          "none of its columns ("
              + Text.printable(String.join(", ", names))
              + ") is known as a time",
          "name them in order with --input-columns, as in --input-columns time,price,size");
    }
    decisions.add(new Decision("times", "one for every row", "it has no time column"));
    return new Origin.Stamp(hints.stamp());
  }

  /// Such a value may tell two views of a market apart, so each file's own is needed.
  boolean mayHideSymbols() {
    return constants.takeSymbolFromName(sample.input().path()) && hints.columns().isEmpty();
  }

  boolean isQuoted() {
    return names.contains(Names.BID) || names.contains(Names.ASK);
  }

  static boolean isKnownNumber(String name) {
    return PRICES.contains(name) || AMOUNTS.contains(name);
  }

  /// The cells of prices and sizes or, in a file with none, all that hold numbers.
  List<Integer> numberCells() {
    List<Integer> known = cellsNamed(Planner::isKnownNumber);
    return !known.isEmpty() || names.contains(Names.TIME)
        ? known
        : IntStream.range(0, names.size())
            .filter(cell -> sample.mostly(cell, NumberText::isNumber))
            .boxed()
            .toList();
  }

  private List<Integer> cellsNamed(Predicate<String> test) {
    return IntStream.range(0, names.size())
        .filter(cell -> test.test(names.get(cell)))
        .boxed()
        .toList();
  }

  private Map<String, Origin> columns(
      Origin time, TimePlanner times, NumberText.Mark mark, boolean orderLevel) {
    Predicate<String> isPrice = name -> PRICES.contains(name) || name.contains("_px_");
    boolean scaled =
        layout.priceScale != 0
            && NumberPlanner.areScaled(sample, cellsNamed(isPrice), layout.priceScale, mark);
    if (scaled) {
      decisions.add(
          new Decision(
              "prices",
              "divided by 10^" + layout.priceScale,
              "the layout, as they are whole numbers"));
    }
    Map<String, Origin> columns = new LinkedHashMap<>();
    columns.put(Names.TIME, time);
    columns.put(Names.SYM, new Origin.Constant(Names.SYM, Type.SYMBOL, ""));
    for (int cell = 0; cell < names.size(); cell++) {
      String name = names.get(cell);
      decisions.add(
          new Decision(
              "column " + (cell + 1),
              name.equals(Headers.SKIPPED) ? "left out" : name,
              reasonForName(cell)));
      boolean inTime =
          time instanceof Origin.Time own && (cell == own.cell() || cell == own.dateCell());
      if (name.equals(Headers.SKIPPED) || inTime) {
        continue;
      }
      boolean isTime =
          layout.times.contains(name)
              || (sample.text() == null && sample.storedTypes().get(cell) == Type.TIME);
      int scale = scaled && isPrice.test(name) ? layout.priceScale : 0;
      columns.put(name, isTime ? times.planExtra(name, cell) : origin(name, cell, scale, mark));
    }
    if (orderLevel) {
      int scale = scaled ? layout.priceScale : 0;
      columns.put(
          Names.ORDER_PRICE, origin(Names.ORDER_PRICE, names.indexOf(Names.PRICE), scale, mark));
      columns.put(Names.ORDER_SIZE, origin(Names.ORDER_SIZE, names.indexOf(Names.SIZE), 0, mark));
    }
    return columns;
  }

  private String reasonForName(int cell) {
    if (!hints.columns().isEmpty()) {
      return "--input-columns";
    }
    if (!sample.header().isEmpty()) {
      return "it is headed " + Text.quote(sample.header().get(cell));
    }
    return layout.cells.isEmpty() ? "the shape of the rows" : "the layout";
  }

  private Origin origin(String name, int cell, int scale, NumberText.Mark mark) {
    if (scale != 0) {
      return new Origin.Scaled(name, cell, scale);
    }
    if (name.equals(Names.SYM) || isKnownNumber(name)) {
      return new Origin.Cell(name, knownType(name, Type.TEXT), cell, false);
    }
    Type type =
        sample.text() == null
            ? sample.storedTypes().get(cell)
            : NumberPlanner.typeOf(sample.values(cell), mark);
    return new Origin.Cell(name, type, cell, true);
  }

  private static Type knownType(String name, Type otherwise) {
    return name.equals(Names.SYM) ? Type.SYMBOL : isKnownNumber(name) ? Type.DOUBLE : otherwise;
  }

  private Reading.@Nullable TradeRows tradeRows() {
    int cell = layout.tradeColumn == null ? -1 : names.indexOf(layout.tradeColumn);
    if (cell < 0
        || !names.contains(Names.PRICE)
        || !names.contains(Names.SIZE)
        || names.contains(Names.ORDER_PRICE)) {
      return null;
    }
    decisions.add(
        new Decision(
            "trades",
            layout.tradeValues.isEmpty()
                ? "none"
                : "rows whose "
                    + layout.tradeColumn
                    + " is "
                    + String.join(" or ", layout.tradeValues),
            "the layout; other rows are orders"));
    return new Reading.TradeRows(cell, layout.tradeValues);
  }

  private Kind kind() {
    int price = names.indexOf(Names.PRICE);
    boolean quoted = isQuoted();
    Kind kind = Kind.OTHER;
    if (price >= 0 && (!quoted || !sample.values(price).isEmpty())) {
      kind = Kind.TRADES;
    } else if (quoted) {
      kind = Kind.QUOTES;
    } else if (names.containsAll(List.of(Names.OPEN, Names.HIGH, Names.LOW, Names.CLOSE))) {
      kind = Kind.BARS;
    }
    decisions.add(new Decision("holds", kind.toString(), "its columns"));
    return kind;
  }

  private Map<String, String> steadyValues(List<Origin> columns) {
    Map<String, String> steady = new HashMap<>();
    steady.put(Names.FILE, sample.input().name());
    steady.put(Names.LAYOUT, layout.name);
    for (Origin origin : columns) {
      if (origin instanceof Origin.Constant constant) {
        steady.put(origin.name(), constant.value());
      } else if (origin instanceof Origin.Cell cell && origin.type() == Type.TEXT) {
        Set<String> values = new HashSet<>(sample.values(cell.cell()));
        if (values.size() == 1) {
          steady.put(origin.name(), values.iterator().next());
        }
      }
    }
    return steady;
  }
}
