package wick.change;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import wick.bars.GroupKeys;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Names;
import wick.data.Spans;
import wick.data.SymbolColumn;
import wick.query.Views;
import wick.read.layout.Origin;
import wick.read.layout.Reading;
import wick.store.TableDefinition;

/// What each file of a load has brought: which view of the market, and when, for each symbol.
final class Arrivals {
  /// Files that are one view of a market.
  ///
  /// @param columns all that they have, as the table names them
  /// @param filled those that have a value in every row, besides the time and the symbol
  /// @param markets the values of their columns that name a market
  /// @param constants those that their path or `--set` gives
  record View(
      Set<String> columns,
      Set<String> constants,
      Set<String> filled,
      Map<String, Set<String>> markets) {}

  /// @param spans triples of a group's key, its first time and its last
  /// @param symbols the same for each symbol
  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  record Arrival(String file, String layout, View view, long[] spans, long[] symbols) {}

  private final Map<Integer, Arrival> files = new ConcurrentSkipListMap<>();
  private final List<Arrival> earlier = new ArrayList<>();
  private volatile boolean trades;

  /// For the next commit of the same load.
  Arrivals next() {
    Arrivals next = new Arrivals();
    next.earlier.addAll(earlier);
    next.earlier.addAll(files.values());
    return next;
  }

  List<Arrival> all() {
    return List.copyOf(files.values());
  }

  /// What the same load has already committed.
  List<Arrival> earlier() {
    return earlier;
  }

  /// Whether any row has had a `price`.
  boolean hasTrades() {
    return trades;
  }

  Lane lane(TableDefinition definition, Dictionary symbols) {
    return new Lane(definition, symbols);
  }

  /// Takes whole files, one after another.
  final class Lane {
    private final Function<Batch, SymbolColumn> joiner;
    private final boolean bySymbolAlone;
    private final List<String> marketColumns;
    private final Spans groups = new Spans();
    private final Spans symbols = new Spans();
    private int file = -1;
    private String name = "";
    private String layout = "";
    private View view = new View(Set.of(), Set.of(), Set.of(), Map.of());

    private Lane(TableDefinition definition, Dictionary dictionary) {
      this.joiner = new GroupKeys(definition.by(), dictionary).joiner();
      this.bySymbolAlone = definition.by().size() == 1;
      this.marketColumns =
          Views.MARKET_COLUMNS.stream().filter(definition.form().tags()::contains).toList();
    }

    /// @param batch in the table's view
    void add(int place, Reading reading, Batch batch, UnaryOperator<String> nameInTable) {
      if (place != file) {
        finish();
        file = place;
        name = reading.input().name();
        layout = reading.layout();
        Set<String> columns =
            reading.columns().stream()
                .map(origin -> nameInTable.apply(origin.name()))
                .collect(toSet());
        Set<String> constants =
            reading.columns().stream()
                .filter(origin -> origin instanceof Origin.Constant)
                .map(origin -> nameInTable.apply(origin.name()))
                .collect(toSet());
        view = new View(columns, constants, new HashSet<>(columns), new HashMap<>());
        view.filled().removeAll(List.of(Names.TIME, Names.SYM));
      }
      view.filled().removeIf(column -> batch.column(column).nulls(batch.rows()) > 0);
      symbols.add(batch.symbols(Names.SYM).codes(), batch.longs(Names.TIME), batch.rows());
      if (!bySymbolAlone) {
        groups.add(joiner.apply(batch).codes(), batch.longs(Names.TIME), batch.rows());
      }
      for (String column : marketColumns) {
        SymbolColumn values = batch.symbols(column);
        Set<String> seen = view.markets().computeIfAbsent(column, _ -> new HashSet<>());
        for (int row = 0;
            row < batch.rows();
            row = SymbolColumn.endOfRun(values.codes(), row, batch.rows())) {
          seen.add(values.dictionary().text(values.codes()[row]));
        }
      }
      if (!trades
          && batch.schema().has(Names.PRICE)
          && batch.column(Names.PRICE).nulls(batch.rows()) < batch.rows()) {
        trades = true;
      }
    }

    void finish() {
      if (file >= 0) {
        long[] ofSymbols = symbols.drain();
        files.put(
            file,
            new Arrival(name, layout, view, bySymbolAlone ? ofSymbols : groups.drain(), ofSymbols));
        file = -1;
      }
    }
  }
}
