package wick.query;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import wick.data.Names;
import wick.data.Text;
import wick.data.WickException;
import wick.read.Source;
import wick.read.layout.Origin;
import wick.read.layout.Reading;

/// Keeps two views of one market apart: trades and aggTrades, spot and futures, two exchanges.
public final class Views {
  public static final List<String> MARKET_COLUMNS = List.of(Names.EXCHANGE, "market");

  /// What files must share for their rows to be ticks of one feed.
  private record View(Set<String> columns, List<String> market, List<String> group) {}

  private final Source source;
  private final List<String> by;
  private final Map<Integer, View> views = new HashMap<>();

  Views(Source source, List<String> by) {
    this.source = source;
    // Files that overlap share a symbol, even if only one of them has it from its name.
    this.by = by.stream().filter(name -> !name.equals(Names.SYM)).toList();
  }

  Object of(int file) {
    return view(file);
  }

  private View view(int file) {
    return views.computeIfAbsent(
        file,
        _ -> {
          Reading reading = source.readings().get(file);
          Set<String> columns =
              new TreeSet<>(reading.columns().stream().map(Origin::name).toList());
          return new View(columns, values(reading, MARKET_COLUMNS), values(reading, by));
        });
  }

  private static List<String> values(Reading reading, List<String> columns) {
    return columns.stream().map(name -> reading.steadyValues().getOrDefault(name, "")).toList();
  }

  /// Whether a column keeps two files apart. One whose values vary in either file does not.
  private boolean parts(String column, int file, int otherFile) {
    String one = steadyValue(column, file);
    String other = steadyValue(column, otherFile);
    return one != null && other != null && !one.equals(other);
  }

  /// Empty if the file lacks the column, and null if it has no one value there.
  private @Nullable String steadyValue(String column, int file) {
    Reading reading = source.readings().get(file);
    String value = reading.steadyValues().get(column);
    return value == null && !reading.has(column) ? "" : value;
  }

  /// Refuses two files that overlap on a symbol, unless they are one view or `--by` parts them.
  void check(int symbol, int file, int otherFile) {
    View one = view(file);
    View other = view(otherFile);
    boolean oneFeed = one.columns().equals(other.columns()) && one.market().equals(other.market());
    if (oneFeed || by.stream().anyMatch(name -> parts(name, file, otherFile))) {
      return;
    }
    Reading first = source.readings().get(file);
    Reading second = source.readings().get(otherFile);
    String column = first.layout().equals(second.layout()) ? Names.FILE : Names.LAYOUT;
    String difference = "their columns differ";
    for (int index = 0; index < MARKET_COLUMNS.size(); index++) {
      if (!one.market().get(index).equals(other.market().get(index))) {
        column = MARKET_COLUMNS.get(index);
        difference = "their " + column + " differs";
      }
    }
    throw new WickException(
        Text.format(
            "%s and %s both have %s at the same times, but %s, so they may be two views of the same ticks",
            first.input().name(),
            second.input().name(),
            Text.quote(source.symbols().text(symbol)),
            difference),
        "give just one, keep them apart with --by " + column + ",sym, or count both with --append");
  }
}
