package wick.read.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import wick.data.Names;
import wick.data.NumberText;
import wick.data.Text;
import wick.data.WickException;

/// Finds symbols under a heading that Wick does not know, which would merge several instruments.
///
/// Such a column gives itself away: the price jumps when its text changes, and seldom otherwise.
final class UnnamedSymbols {
  private static final List<String> PRICES = List.of(Names.PRICE, Names.BID, Names.CLOSE);

  private final int cell;
  private String text = "";
  private double price = Double.NaN;
  private int changes;
  private int jumpsAtChanges;
  private int otherJumps;

  private UnnamedSymbols(int cell) {
    this.cell = cell;
  }

  /// For a file whose symbol is about to be taken from its name.
  static void refuse(Sample sample, List<String> names, NumberText.Mark mark) {
    List<UnnamedSymbols> suspects = new ArrayList<>();
    for (int cell = 0; cell < names.size(); cell++) {
      if (isSuspect(sample, cell)) {
        suspects.add(new UnnamedSymbols(cell));
      }
    }
    if (suspects.isEmpty()) {
      return;
    }
    int priceCell =
        PRICES.stream().filter(names::contains).map(names::indexOf).findFirst().orElse(-1);
    sample.look(
        Sample.NEARBY_ROWS,
        row -> {
          double price = priceCell < 0 ? 0 : NumberText.parse(row.get(priceCell), mark);
          if (Double.isFinite(price) && price != 0) {
            suspects.forEach(suspect -> suspect.add(row, price));
          }
          return priceCell >= 0;
        });
    for (UnnamedSymbols suspect : suspects) {
      if (suspect.explainsTheJumps()) {
        List<String> renamed = new ArrayList<>(names);
        renamed.set(suspect.cell, Names.SYM);
        throw new WickException(
            "prices jump when column "
                + Text.quote(names.get(suspect.cell))
                + " changes, so it may hold symbols",
            "give --input-columns "
                + String.join(",", renamed)
                + " or, if the file is of one symbol, --set sym=NAME");
      }
    }
  }

  static boolean hasSuspects(Sample sample) {
    return IntStream.range(0, sample.width()).anyMatch(cell -> isSuspect(sample, cell));
  }

  private static boolean isSuspect(Sample sample, int cell) {
    return sample.shapes().get(cell) == Shape.TEXT && !sample.mostly(cell, Shapes::isSide);
  }

  private void add(List<String> row, double next) {
    boolean changed = !Double.isNaN(price) && !row.get(cell).equals(text);
    boolean jumped = Prices.isJump(price, next);
    changes += changed ? 1 : 0;
    jumpsAtChanges += jumped && changed ? 1 : 0;
    otherJumps += jumped && !changed ? 1 : 0;
    text = row.get(cell);
    price = next;
  }

  private boolean explainsTheJumps() {
    return 2 * jumpsAtChanges > changes && jumpsAtChanges > 10 * otherJumps;
  }
}
