package wick.read.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Decimals;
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
    String doubtful = evidence.doubtful;
    if (doubtful == null && evidence.pointed != null && hasDecimalCommas(sample)) {
      doubtful = evidence.pointed;
    }
    if (doubtful != null) {
      throw new WickException(
          (doubtful.contains(",") ? "the comma in " : "the point in ")
              + Text.quote(doubtful)
              + " could start the decimals or group the thousands",
          "give --decimal comma or --decimal point");
    }
    return decide(Mark.UNSETTLED, "no price or size has a comma", decisions);
  }

  /// Whether `mark` holds for any file whose first row differs from this one's only in its digits.
  static boolean markRestsOnForm(Sample sample, List<Integer> cells, Mark mark, Hints hints) {
    TextForm text = sample.text();
    if (text == null || sample.rows().isEmpty()) {
      return false;
    }
    // 0,125 shows its mark, but 9,125 has the same form and does not.
    Evidence first = new Evidence(cells);
    first.add(sample.rows().getFirst().stream().map(cell -> cell.replace('0', '9')).toList());
    boolean bare = first.doubtful == null && text.dialect().separator() == ',';
    return hints.decimalMark() != null
        || (mark == Mark.COMMA ? first.balance < 0 : first.balance > 0 || bare);
  }

  private static boolean hasDecimalCommas(Sample sample) {
    return IntStream.range(0, sample.width())
        .anyMatch(cell -> sample.mostly(cell, value -> NumberText.markOf(value) == Mark.COMMA));
  }

  private static Mark decide(Mark mark, String reason, List<Decision> decisions) {
    decisions.add(new Decision("decimal mark", mark == Mark.COMMA ? "comma" : "point", reason));
    return mark;
  }

  private static final class Evidence {
    private final List<Integer> cells;

    /// Numbers that need a point, less those that need a comma.
    int balance;

    /// A number such as 1,234 and one such as 1.234, which fit either mark.
    @Nullable String doubtful;

    @Nullable String pointed;

    Evidence(List<Integer> cells) {
      this.cells = cells;
    }

    /// Returns whether more is needed.
    boolean add(List<String> row) {
      for (int cell : cells) {
        String value = row.get(cell);
        Mark mark = NumberText.markOf(value);
        balance += mark == Mark.POINT ? 1 : mark == Mark.COMMA ? -1 : 0;
        if (mark == Mark.UNSETTLED && NumberText.isNumber(value)) {
          doubtful = value.contains(",") ? value : doubtful;
          pointed = value.contains(".") ? value : pointed;
        }
      }
      return balance == 0;
    }
  }

  /// Whether prices count units of `10^-scale`, as a vendor's do until someone formats them.
  static boolean areScaled(Sample sample, List<Integer> cells, int scale, Mark mark) {
    List<String> prices = new ArrayList<>();
    sample.look(
        Sample.NEARBY_ROWS,
        row -> {
          cells.stream().map(row::get).filter(NumberText::isNumber).forEach(prices::add);
          return prices.size() < Sample.ROWS;
        });
    boolean large = false;
    boolean bare = !sample.shapes().contains(Shape.DATE);
    for (String price : prices) {
      long whole = NumberText.whole(price, mark);
      if (whole == LongColumn.NULL) {
        return false;
      }
      large |= Math.abs(whole) >= Decimals.powerOfTen(scale - 3);
      bare &= NumberText.integer(price) != LongColumn.NULL;
    }
    // Formatted prices may all be whole too, but then they are small and seldom stand bare.
    return large || bare;
  }

  /// The narrowest type that holds all of `values` as they were written.
  static Type typeOf(List<String> values, Mark mark) {
    Type type = null;
    for (String value : values) {
      Type own = typeOf(value, mark);
      type = type == null ? own : type.widen(own);
    }
    // With no values yet, start from the narrowest type, which later ones widen.
    return type == null ? Type.INTEGER : type;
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
