package wick.read.layout;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.DateOrder;
import wick.data.Edge;

/// A vendor's format: how to know it, and what it leaves unsaid. [Layouts] declares them.
///
/// A layout is known by its header; or, if it has none, by its file name or the look of its rows.
final class Layout {
  final String name;
  List<String> cells = List.of();
  final Map<String, String> renames = new HashMap<>();
  List<String> times = List.of();
  @Nullable String zone;
  @Nullable DateOrder dateOrder;
  char dateSeparator;
  long sinceMidnightUnit;
  int priceScale;
  @Nullable String tradeColumn;
  List<String> tradeValues = List.of();
  Edge barLabel = Edge.START;
  boolean upperCaseSymbol;

  private List<String> headerKeys = List.of();
  private List<Look> looks = List.of();
  private @Nullable String pathRegex;
  private String pathClue = "";
  private boolean pathSuffices;
  private Predicate<Sample> condition = _ -> true;

  /// Compiled on first use: most runs try few layouts, and start-up time counts.
  private volatile @Nullable Pattern pathPattern;

  Layout(String name) {
    this.name = name;
  }

  /// The columns of a file that has no header. Without this, the layout takes any columns.
  Layout cells(String names) {
    cells = List.of(names.split(",", -1));
    return this;
  }

  /// Rows that look like this are of this layout, whatever the file is called.
  Layout looks(Look... columns) {
    looks = List.of(columns);
    return this;
  }

  /// Names that the header must have.
  Layout header(String names) {
    headerKeys = Stream.of(names.split(",", -1)).map(Headers::key).toList();
    return this;
  }

  /// A header's column that is not what its name suggests.
  Layout rename(String theirs, String ours) {
    renames.put(Headers.key(theirs), ours);
    return this;
  }

  /// A path that ends like this is of this layout. See [#factsIn] for its named groups.
  Layout named(String regex) {
    pathSuffices = true;
    return factsIn(regex);
  }

  /// What the end of the path may tell. The groups `date` and `every` give the day and the bar
  /// length, and any other group gives a column.
  Layout factsIn(String regex) {
    pathRegex = regex;
    return this;
  }

  /// Text that any such path has. Other files are spared the pattern.
  Layout clue(String text) {
    pathClue = text;
    return this;
  }

  Layout when(Predicate<Sample> test) {
    condition = test;
    return this;
  }

  Layout zone(String id) {
    zone = id;
    return this;
  }

  /// The order of dates written with `separator`. One spelt otherwise was not the vendor's doing.
  Layout dates(DateOrder order, char separator) {
    dateOrder = order;
    dateSeparator = separator;
    return this;
  }

  /// Times count `unitNanos` from midnight on the date in the path.
  Layout sinceMidnight(long unitNanos) {
    sinceMidnightUnit = unitNanos;
    return this;
  }

  /// More columns that hold times.
  Layout times(String... names) {
    times = List.of(names);
    return this;
  }

  /// Prices that are written as whole numbers count units of `10^-scale`.
  Layout priceScale(int scale) {
    priceScale = scale;
    return this;
  }

  /// Only rows with one of `values` in `column` are trades.
  Layout trades(String column, String... values) {
    tradeColumn = column;
    tradeValues = List.of(values);
    return this;
  }

  Layout labelledByEnd() {
    barLabel = Edge.END;
    return this;
  }

  Layout upperCaseSymbol() {
    upperCaseSymbol = true;
    return this;
  }

  /// Why the file is of this layout, or null if it is not.
  @Nullable String reasonFor(Sample sample) {
    String reason = null;
    if (!headerKeys.isEmpty()) {
      reason =
          hasHeaderOf(sample) && (!pathSuffices || !facts(sample.input().path()).isEmpty())
              ? "its header"
              : null;
    } else if (hasWidthOf(sample)) {
      if (sample.header().isEmpty() && hasLooks(sample)) {
        reason = "the look of its rows";
      } else if (pathSuffices && !facts(sample.input().path()).isEmpty()) {
        reason = "its name";
      }
    }
    return reason != null && condition.test(sample) ? reason : null;
  }

  /// Whether a path could decide that a file which starts like `sample` is of this layout.
  boolean mayGoByName(Sample sample) {
    return pathSuffices && hasWidthOf(sample) && hasHeaderOf(sample);
  }

  private boolean hasHeaderOf(Sample sample) {
    return sample.header().stream().map(Headers::key).toList().containsAll(headerKeys);
  }

  boolean hasWidthOf(Sample sample) {
    return cells.isEmpty() || cells.size() == sample.width();
  }

  private boolean hasLooks(Sample sample) {
    return !looks.isEmpty()
        && IntStream.range(0, looks.size()).allMatch(cell -> sample.mostly(cell, looks.get(cell)));
  }

  /// The groups that the path fills, by name.
  Map<String, String> facts(String fullPath) {
    Map<String, String> facts = new TreeMap<>();
    if (pathRegex == null || !fullPath.contains(pathClue)) {
      return facts;
    }
    Pattern pattern = pathPattern;
    if (pattern == null) {
      pathPattern = pattern = Pattern.compile("/(?:" + pathRegex + ")$");
    }
    Matcher path = pattern.matcher(FileNames.withoutEndings(fullPath));
    if (path.find()) {
      for (String group : pattern.namedGroups().keySet()) {
        if (path.group(group) != null) {
          facts.put(group, path.group(group));
        }
      }
    }
    return facts;
  }
}
