package wick.read.layout;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.read.layout.Top.Line;
import wick.read.text.Dialect;
import wick.read.text.Lines;
import wick.read.text.Lines.Row;

/// Finds the top of a table that may hold nothing but words, such as a list of instruments.
///
/// No time or price shows where its data starts, so its first full row is taken for the header.
final class PlainTables {
  private PlainTables() {}

  /// Null if nothing names its columns. `given` are the user's names for them, or none.
  static @Nullable Top read(InputStream in, Dialect dialect, List<String> given)
      throws IOException {
    List<Line> lines = firstLines(new Lines(in, dialect));
    int width = Top.usualWidth(lines);
    int title = 0;
    while (given.isEmpty() && title < lines.size() && isTitle(lines.get(title), width)) {
      title++;
    }
    if (title == lines.size()) {
      return null;
    }
    Line first = lines.get(title);
    List<Line> below = lines.subList(title + 1, lines.size());
    Row last = lines.getLast().row();
    if (isHeader(first, below, given)) {
      return new Top(dialect, title, first.row(), below, last);
    }
    return given.isEmpty() ? null : new Top(dialect, 0, null, lines, last);
  }

  private static List<Line> firstLines(Lines text) throws IOException {
    List<Line> lines = new ArrayList<>();
    for (Row row; lines.size() < Sample.ROWS && (row = text.next()) != null; ) {
      Line line = Line.of(row);
      // Some vendors write their header as a remark: #RIC,Name.
      if (!Top.isRemark(line) || Headers.namesSymbol(line.cells())) {
        lines.add(line);
      }
    }
    return lines;
  }

  private static boolean isTitle(Line line, int width) {
    return line.width() == 1 && width > 1;
  }

  private static boolean isHeader(Line first, List<Line> below, List<String> given) {
    if (first.values() > 0) {
      return false;
    }
    if (given.isEmpty()) {
      return Headers.namesSymbol(first.cells()) || (first.width() > 1 && !below.isEmpty());
    }
    // The user may be naming a file that has no header, so here a header needs evidence.
    return Headers.namesSymbol(first.cells().subList(0, 1))
        || !Collections.disjoint(keys(first.cells()), keys(given))
        || hasWordAboveValues(first, below);
  }

  private static boolean hasWordAboveValues(Line first, List<Line> below) {
    for (int cell = 0; cell < first.width() && !below.isEmpty(); cell++) {
      int column = cell;
      if (first.shapes().get(cell) == Shape.TEXT
          && below.stream()
              .allMatch(line -> column < line.width() && line.shapes().get(column).isValue())) {
        return true;
      }
    }
    return false;
  }

  private static List<String> keys(List<String> names) {
    return names.stream().map(Headers::key).filter(key -> !key.isEmpty()).toList();
  }
}
