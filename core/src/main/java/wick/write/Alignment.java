package wick.write;

import java.util.ArrayList;
import java.util.List;
import wick.data.Field;
import wick.data.Text;

/// Pads a table's column to one width: text to the left, and numbers on their decimal point.
final class Alignment {
  /// The name and the rule under it.
  static final int HEADING_LINES = 2;

  private Alignment() {}

  /// The heading and then the cells.
  static List<String> column(Field field, List<String> cells) {
    boolean isNumber = field.type().isNumber();
    List<String> lines = new ArrayList<>(isNumber ? withEqualFractions(cells) : cells);
    lines.addFirst(Text.printable(field.name()));
    int widest = 0;
    for (String line : lines) {
      widest = Math.max(widest, width(line));
    }
    lines.add(1, "-".repeat(widest));
    List<String> padded = new ArrayList<>();
    for (String line : lines) {
      String gap = " ".repeat(widest - width(line));
      padded.add(isNumber ? gap.concat(line) : line.concat(gap));
    }
    return padded;
  }

  private static List<String> withEqualFractions(List<String> numbers) {
    int longest = 0;
    for (String number : numbers) {
      longest = Math.max(longest, fractionLength(number));
    }
    List<String> padded = new ArrayList<>();
    for (String number : numbers) {
      padded.add(number.concat(" ".repeat(longest - fractionLength(number))));
    }
    return padded;
  }

  private static int fractionLength(String number) {
    int point = number.indexOf('.');
    return point < 0 ? 0 : number.length() - point;
  }

  /// The places that the text takes on a terminal.
  private static int width(String text) {
    int width = 0;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int c = text.codePointAt(at);
      width += Character.getType(c) == Character.NON_SPACING_MARK ? 0 : isWide(c) ? 2 : 1;
    }
    return width;
  }

  /// The JDK lacks Unicode's width property; these are its large blocks.
  private static boolean isWide(int c) {
    return Character.isIdeographic(c)
        || Character.isEmojiPresentation(c)
        || (c >= 0x3000 && c <= 0x33ff) // kana and East Asian punctuation
        || (c >= 0xac00 && c <= 0xd7a3) // Hangul
        || (c >= 0xff01 && c <= 0xff60); // full-width forms
  }
}
