package wick.read.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.LongColumn;
import wick.data.NumberText;
import wick.data.NumberText.Mark;
import wick.data.Text;
import wick.data.Type;
import wick.data.WickException;

/// Decides how a file writes its numbers, and the types of columns that Wick does not know.
final class NumberPlanner {
  private NumberPlanner() {}

  /// Judges by the price and size `cells` alone: a comma elsewhere may be part of a list.
  static Mark decimalMark(
      Sample sample, List<Integer> cells, Hints hints, List<Decision> decisions) {
    if (hints.decimalMark() != null) {
      return decide(hints.decimalMark(), "--decimal", decisions);
    }
    TextForm text = sample.text();
    if (text == null) {
      return Mark.POINT;
    }
    Evidence evidence = new Evidence(cells);
    sample.rows().forEach(evidence::add);
    if (evidence.balance == 0 && (evidence.doubtful != null || text.dialect().separator() != ',')) {
      sample.look(Sample.NEARBY_ROWS, evidence::add);
    }
    if (evidence.balance != 0) {
      return decide(
          evidence.balance > 0 ? Mark.POINT : Mark.COMMA, "its prices and sizes", decisions);
    }
    if (evidence.doubtful != null) {
      throw new WickException(
          "the comma in "
              + Text.quote(evidence.doubtful)
              + " could start the decimals or group the thousands",
          "give --decimal comma or --decimal point");
    }
    return decide(Mark.UNSETTLED, "no price or size has a comma", decisions);
  }

  private static Mark decide(Mark mark, String reason, List<Decision> decisions) {
    decisions.add(new Decision("decimal mark", mark == Mark.COMMA ? "comma" : "point", reason));
    return mark;
  }

  private static final class Evidence {
    private final List<Integer> cells;

    /// Numbers that need a point, less those that need a comma.
    int balance;

    @Nullable String doubtful;

    Evidence(List<Integer> cells) {
      this.cells = cells;
    }

    /// Returns whether more is needed.
    boolean add(List<String> row) {
      for (int cell : cells) {
        String value = row.get(cell);
        Mark mark = NumberText.markOf(value);
        balance += mark == Mark.POINT ? 1 : mark == Mark.COMMA ? -1 : 0;
        if (mark == Mark.UNSETTLED && value.contains(",") && NumberText.isNumber(value)) {
          doubtful = value;
        }
      }
      return balance == 0;
    }
  }

  /// Whether the first prices that there are have no decimal mark.
  static boolean areWhole(Sample sample, List<Integer> cells) {
    int[] seen = {0};
    boolean[] whole = {true};
    sample.look(
        Sample.NEARBY_ROWS,
        row -> {
          for (int cell : cells) {
            String value = row.get(cell);
            seen[0] += NumberText.isNumber(value) ? 1 : 0;
            whole[0] &= !NumberText.isNumber(value) || NumberText.integer(value) != LongColumn.NULL;
          }
          return seen[0] < Sample.ROWS;
        });
    return whole[0];
  }

  /// The narrowest type that holds all of `values` as they were written.
  static Type typeOf(List<String> values, Mark mark) {
    Type type = null;
    for (String value : values) {
      Type own = typeOf(value, mark);
      type = type == null ? own : type.widen(own);
    }
    return type == null ? Type.TEXT : type;
  }

  static Type typeOf(String value, Mark mark) {
    if (NumberText.integer(value) != LongColumn.NULL) {
      return Type.INTEGER;
    }
    // Codes such as 0700, and ids too long for 64 bits, would change if read as numbers.
    if (!Shape.isDigits(value) && NumberText.parse(value, mark) != NumberText.BAD) {
      return Type.DOUBLE;
    }
    return Shape.of(value) == Shape.BOOLEAN ? Type.BOOLEAN : Type.TEXT;
  }
}
