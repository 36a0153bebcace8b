package wick.read.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import wick.data.Names;
import wick.data.Text;
import wick.data.WickException;

/// Names the columns of a file that has no header and no known layout, where there is no doubt.
final class Shapes {
  private static final Set<String> SIDES = Set.of("buy", "sell", "b", "s", "bid", "ask");

  private Shapes() {}

  static List<String> name(Sample sample) {
    List<String> names = new ArrayList<>();
    List<Integer> numbers = new ArrayList<>();
    boolean sure = true;
    for (int cell = 0; cell < sample.width(); cell++) {
      String name = nameByShape(sample, cell);
      if (name == null && sample.shapes().get(cell) == Shape.NUMBER) {
        numbers.add(cell);
      }
      boolean repeated = name != null && !name.equals(Headers.SKIPPED) && names.contains(name);
      sure &= !repeated;
      names.add(name == null || repeated ? "column_" + (cell + 1) : name);
    }
    if (!names.contains(Names.TIME) && !numbers.isEmpty()) {
      names.set(numbers.removeFirst(), Names.TIME);
      sure = false;
    }
    List<String> values = List.of(Names.PRICE, Names.SIZE);
    boolean enough = sample.rows().size() >= Prices.CONVINCING_ROWS;
    if (numbers.size() == 2 && Prices.areBidAndAsk(sample, numbers.get(0), numbers.get(1))) {
      values = List.of(Names.BID, Names.ASK);
      sure &= enough;
    } else if (numbers.size() == 2 && Prices.areBidAndAsk(sample, numbers.get(1), numbers.get(0))) {
      values = List.of(Names.ASK, Names.BID);
      sure = false;
    } else if (numbers.size() >= 4
        && numbers.get(3) == numbers.getFirst() + 3
        && Prices.areOhlc(sample, numbers.getFirst())) {
      values = List.of(Names.OPEN, Names.HIGH, Names.LOW, Names.CLOSE, Names.VOLUME);
      sure &= enough && numbers.size() <= values.size();
    } else {
      sure &= numbers.size() == 1;
    }
    for (int index = 0; index < Math.min(values.size(), numbers.size()); index++) {
      names.set(numbers.get(index), values.get(index));
    }
    if (!sure || !names.contains(Names.TIME)) {
      throw new WickException(
          "it has no header, and rows such as "
              + Text.quote(
                  String.join(",", sample.rows().isEmpty() ? List.of() : sample.rows().getFirst()))
              + " could be read in several ways",
          "name the columns in order, perhaps as --input-columns " + String.join(",", names));
    }
    return names;
  }

  private static @Nullable String nameByShape(Sample sample, int cell) {
    return switch (sample.shapes().get(cell)) {
      case EMPTY -> Headers.SKIPPED;
      case CLOCK -> Names.TIME;
      case DATE -> sample.shapes().contains(Shape.CLOCK) ? Headers.DATE : Names.TIME;
      case TEXT -> sample.mostly(cell, Shapes::isSide) ? "side" : Names.SYM;
      case BOOLEAN -> null;
      case NUMBER -> {
        if (sample.shapes().contains(Shape.CLOCK)) {
          yield sample.mostly(
                  cell, value -> value.length() == 8 && !Shape.ordersOf(value).isEmpty())
              ? Headers.DATE
              : null;
        }
        yield !sample.shapes().contains(Shape.DATE) && TimePlanner.holdsTimes(sample, cell)
            ? Names.TIME
            : null;
      }
    };
  }

  static boolean isSide(String cell) {
    return SIDES.contains(cell.toLowerCase(Locale.ROOT));
  }
}
