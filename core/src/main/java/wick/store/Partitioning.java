package wick.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.bars.Window;
import wick.bars.WindowRule;
import wick.data.Batch;
import wick.data.Interval;
import wick.data.Names;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.Text;
import wick.data.Times;
import wick.data.WickException;
import wick.data.Zone;

/// How a table's files are shared out among folders. Times count in UTC.
///
/// @param column for [Kind#COLUMN], one that has a single value for each symbol; otherwise empty
public record Partitioning(Kind kind, String column) {
  public static final Partitioning MONTH = new Partitioning(Kind.MONTH, "");
  public static final Partitioning NONE = new Partitioning(Kind.NONE, "");

  /// What decides a row's partition.
  public enum Kind {
    DATE,
    MONTH,
    YEAR,
    NONE,
    COLUMN
  }

  /// Reads `date`, `month`, `year`, `none` or the name of a column.
  public static Partitioning parse(String typed) {
    return switch (typed.toLowerCase(Locale.ROOT)) {
      case "date", "day" -> new Partitioning(Kind.DATE, "");
      case "month" -> MONTH;
      case "year" -> new Partitioning(Kind.YEAR, "");
      case "none" -> NONE;
      default -> new Partitioning(Kind.COLUMN, typed);
    };
  }

  public boolean isByColumn() {
    return kind == Kind.COLUMN;
  }

  public boolean isByTime() {
    return kind != Kind.COLUMN && kind != Kind.NONE;
  }

  /// Repeats, keys and ties are settled within a partition, so a symbol must keep to one. Gives
  /// each symbol's, where they go by a column.
  public Map<String, String> check(List<StoredFile> files) {
    Map<String, String> partitions = new HashMap<>();
    for (StoredFile file : isByColumn() ? files : List.<StoredFile>of()) {
      file.symbols().forEach(symbol -> check(partitions, symbol, file.partition()));
    }
    return partitions;
  }

  /// The same for one more symbol, which is added to `partitions`.
  public void check(Map<String, String> partitions, String symbol, String partition) {
    String known = partitions.computeIfAbsent(symbol, _ -> partition);
    if (!known.equals(partition)) {
      throw new WickException(
          Text.format(
              "a table's partition column must have one value for each symbol, but %s has the %s %s and %s",
              Text.quote(symbol), column, Text.quote(known), Text.quote(partition)),
          "use --partition-by month, with wick table set if the table exists");
    }
  }

  /// The rows of each partition, in the order of `order`, or in their own if that is null. Where
  /// all are in one partition, `order` is given back.
  Map<String, int @Nullable []> split(Batch batch, int @Nullable [] order) {
    List<String> labels = new ArrayList<>();
    Map<String, int @Nullable []> parts = new LinkedHashMap<>();
    String only = onlyLabel(batch);
    if (only != null) {
      parts.put(only, order);
      return parts;
    }
    int[] partOf = isByColumn() ? byColumn(batch, labels) : byTime(batch, labels);
    int[] sizes = new int[labels.size()];
    for (int part : partOf) {
      sizes[part]++;
    }
    int[][] rows = new int[sizes.length][];
    Arrays.setAll(rows, part -> new int[sizes[part]]);
    for (int at = partOf.length - 1; at >= 0; at--) {
      int row = order == null ? at : order[at];
      rows[partOf[row]][--sizes[partOf[row]]] = row;
    }
    for (int part = 0; part < rows.length; part++) {
      parts.put(labels.get(part), rows[part]);
    }
    return parts;
  }

  /// Null if the rows are in several partitions.
  private @Nullable String onlyLabel(Batch batch) {
    if (kind == Kind.NONE) {
      return "";
    }
    if (isByColumn()) {
      SymbolColumn values = batch.symbols(column);
      boolean constant = SymbolColumn.endOfRun(values.codes(), 0, batch.rows()) == batch.rows();
      return constant ? values.dictionary().text(values.codes()[0]) : null;
    }
    long[] times = batch.longs(Names.TIME);
    Window window = new Window();
    rule().locate(times[0], window);
    return holdsAll(window, times, batch.rows()) ? label(times[0]) : null;
  }

  private static boolean holdsAll(Window window, long[] times, int rows) {
    for (int row = 0; row < rows; row++) {
      if (!window.holds(times[row])) {
        return false;
      }
    }
    return true;
  }

  private int[] byColumn(Batch batch, List<String> labels) {
    SymbolColumn values = batch.symbols(column);
    int[] partOfCode = new int[values.dictionary().size()];
    int[] parts = new int[batch.rows()];
    for (int row = 0; row < parts.length; row++) {
      int code = values.codes()[row];
      if (partOfCode[code] == 0) {
        labels.add(values.dictionary().text(code));
        partOfCode[code] = labels.size();
      }
      parts[row] = partOfCode[code] - 1;
    }
    return parts;
  }

  private int[] byTime(Batch batch, List<String> labels) {
    long[] times = batch.longs(Names.TIME);
    Map<Long, Integer> partOfStart = new HashMap<>();
    WindowRule rule = rule();
    Window window = new Window();
    int[] parts = new int[batch.rows()];
    int part = 0;
    for (int row = 0; row < parts.length; row++) {
      if (!window.holds(times[row])) {
        rule.locate(times[row], window);
        part = partOfStart.computeIfAbsent(window.start(), _ -> labels.size());
        if (part == labels.size()) {
          labels.add(label(times[row]));
        }
      }
      parts[row] = part;
    }
    return parts;
  }

  private WindowRule rule() {
    return WindowRule.of(
        Interval.parse(kind == Kind.DATE ? "1d" : kind == Kind.MONTH ? "1mo" : "1y"), Zone.UTC, 0);
  }

  private String label(long time) {
    String date = Times.toWall(time).toLocalDate().toString();
    return date.substring(0, kind == Kind.DATE ? 10 : kind == Kind.MONTH ? 7 : 4);
  }

  /// A partition's folder, or empty for none. Readers make a column of its key, so that must not be
  /// the name of one in the files.
  String folder(String label, Schema stored) {
    if (kind == Kind.NONE) {
      return "";
    }
    StringBuilder key = new StringBuilder(isByColumn() ? "part" : toString());
    while (stored.names().stream().anyMatch(key.toString()::equalsIgnoreCase)) {
      key.append('_');
    }
    return key + "=" + FolderNames.of(isByColumn() ? column + "-" + label : label);
  }

  @Override
  public String toString() {
    return isByColumn() ? column : kind.name().toLowerCase(Locale.ROOT);
  }
}
