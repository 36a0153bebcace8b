package wick.bars;

import java.util.List;
import wick.data.Dictionary;
import wick.data.Edge;
import wick.data.Field;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Text;
import wick.data.UsageException;

/// A column of a bar that is asked for by name: a function of some of the ticks' columns. Every
/// function passes over nulls.
public record Statistic(String name, Statistic.Function function, List<String> columns) {
  /// What is worked out.
  public enum Function {
    FIRST,
    LAST,
    MIN,
    MAX,

    /// How many values there are or, with no column, how many rows.
    COUNT,

    /// The exact sum of a column, or of the products of two.
    SUM,

    /// The mean of a column, weighted by a second if there is one.
    AVG,

    MEDIAN,

    /// The mean in which each value counts for the time until the bar's next.
    TIME_AVG,

    /// The last value over the first, less one.
    RETURN;

    /// Whether it works on times and text too.
    public boolean takesAnyType() {
      return this == FIRST || this == LAST || this == COUNT;
    }

    /// Whether each of a bar's values must be kept until the bar is whole.
    public boolean keepsValues() {
      return this == MEDIAN || this == TIME_AVG;
    }
  }

  public Statistic {
    int least = function == Function.COUNT ? 0 : 1;
    int most = function == Function.SUM || function == Function.AVG ? 2 : 1;
    if (columns.size() < least || columns.size() > most) {
      throw new UsageException(
          Text.quote(name) + " cannot be of " + Text.count(columns.size(), "column"),
          most == 1 ? "give it one" : "give it one, or a column and its weight");
    }
  }

  public static Statistic of(String name, Function function, String... columns) {
    return new Statistic(name, function, List.of(columns));
  }

  /// What works this out.
  ///
  /// @param input has the columns
  /// @param memoryBytes for a function that [keeps values][Function#keepsValues]
  public Aggregate aggregate(Schema input, Dictionary symbols, long memoryBytes) {
    List<Field> fields = columns.stream().map(input::field).toList();
    return switch (function) {
      case FIRST -> new Pick(name, fields.getFirst(), Edge.START, symbols);
      case LAST -> new Pick(name, fields.getFirst(), Edge.END, symbols);
      case MIN -> new Extreme(name, fields.getFirst(), -1);
      case MAX -> new Extreme(name, fields.getFirst(), 1);
      case COUNT -> new Presence(name, columns.isEmpty() ? Names.TIME : columns.getFirst());
      case SUM -> new Sum(name, columns, null);
      case AVG -> Ratio.mean(name, columns);
      case RETURN -> Ratio.change(name, fields.getFirst(), symbols);
      case MEDIAN -> Kept.median(name, fields.getFirst(), symbols, memoryBytes);
      case TIME_AVG -> Kept.timeAverage(name, fields.getFirst(), symbols, memoryBytes);
    };
  }
}
