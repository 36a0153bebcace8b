package wick.read.layout;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import wick.read.text.Dialect;
import wick.read.text.Lines;
import wick.read.text.Lines.Row;

/// The top of a text file as one separator cuts it: a title, a header and the first rows of data.
///
/// @param last the last row that was read
record Top(Dialect dialect, int titleRows, @Nullable Row header, List<Line> data, Row last) {
  private static final int MAX_TITLE_ROWS = 200;

  /// A row and the shape of each of its cells.
  ///
  /// @param values how many cells are numbers or times
  record Line(Row row, List<Shape> shapes, int values) {
    static Line of(Row row) {
      List<Shape> shapes = row.cells().stream().map(Shape::of).toList();
      return new Line(row, shapes, (int) shapes.stream().filter(Shape::isValue).count());
    }

    List<String> cells() {
      return row.cells();
    }

    int width() {
      return filledWidth(row.cells());
    }

    boolean startsData() {
      return values >= 2
          || (shapes.size() > 1 && shapes.getFirst() == Shape.DATE && shapes.get(1) != Shape.EMPTY);
    }
  }

  /// Null if the text is blank. The caller closes `in`.
  static @Nullable Top read(InputStream in, Dialect dialect) throws IOException {
    Lines lines = new Lines(in, dialect);
    List<Line> title = new ArrayList<>();
    List<Line> data = new ArrayList<>();
    Row header = null;
    Row last = null;
    while (data.size() < Sample.ROWS && title.size() < MAX_TITLE_ROWS) {
      Row row = lines.next();
      if (row == null) {
        break;
      }
      last = row;
      Line line = Line.of(row);
      boolean begun = header != null || !data.isEmpty();
      boolean wordy = line.values() < 2;
      if (header == null && wordy && Headers.isHeader(row.cells()) && mayBeTitle(data, line)) {
        title.addAll(data);
        data.clear();
        header = row;
      } else if (!begun && !line.startsData()) {
        title.add(line);
      } else if (!wordy || !isRemark(line)) {
        data.add(line);
      }
    }
    if (header == null && !data.isEmpty()) {
      while (!title.isEmpty() && isDamagedRow(title.getLast(), data)) {
        data.addFirst(title.removeLast());
      }
      if (!title.isEmpty() && isHeaderOf(title.getLast(), data)) {
        header = title.removeLast().row();
      }
    }
    return last == null ? null : new Top(dialect, title.size(), header, data, last);
  }

  /// How many cells turned out to be values or names. The right separator gives the most.
  int evidence() {
    int evidence = header == null ? 0 : filledWidth(header.cells());
    for (Line line : data) {
      evidence += line.values();
    }
    return evidence;
  }

  /// Whether its header names a time and a price, and values follow.
  boolean holdsTicks() {
    return header != null
        && Headers.isHeader(header.cells())
        && (data.isEmpty() || data.getFirst().startsData());
  }

  int width() {
    return header == null ? usualWidth(data) : filledWidth(header.cells());
  }

  static boolean isRemark(Line line) {
    return Lines.isRemark(String.join(" ", line.cells()));
  }

  /// Whether rows above a header are a title. They are ticks where files were joined end to end.
  private static boolean mayBeTitle(List<Line> rows, Line header) {
    for (Line row : rows) {
      // A title may have pairs such as "Rows,30", but none such as "2024-05-14,50.02".
      boolean priced = row.values() >= 2 && row.shapes().contains(Shape.NUMBER);
      if (row.width() == header.width() && (row.width() > 2 || priced)) {
        return false;
      }
    }
    return true;
  }

  /// Whether what would pass for a title is a bad first row, which must not vanish unreported.
  private static boolean isDamagedRow(Line line, List<Line> data) {
    if (line.values() == 0 || isRemark(line)) {
      return false;
    }
    Line good = data.getLast();
    int alike = 0;
    for (int cell = 0; cell < Math.min(line.width(), good.width()); cell++) {
      Shape shape = line.shapes().get(cell);
      boolean sameText = line.cells().get(cell).equals(good.cells().get(cell));
      alike += (shape.isValue() ? shape == good.shapes().get(cell) : sameText) ? 1 : 0;
    }
    boolean scrap = line.shapes().contains(Shape.NUMBER) && !line.shapes().contains(Shape.TEXT);
    return scrap || alike >= (line.width() == usualWidth(data) ? 1 : 2);
  }

  /// Whether a row of names that Wick does not know is as wide as the data below it.
  private static boolean isHeaderOf(Line line, List<Line> data) {
    int names = Collections.frequency(line.shapes(), Shape.TEXT);
    return line.values() == 0 && names >= 2 && names >= usualWidth(data) - 1;
  }

  /// The commonest number of cells, not counting a last one that is always empty.
  static int usualWidth(List<Line> data) {
    Map<Integer, Integer> counts = new HashMap<>();
    int usual = 0;
    int filled = 0;
    for (Line line : data) {
      int width = line.cells().size();
      usual = counts.merge(width, 1, Integer::sum) > counts.getOrDefault(usual, 0) ? width : usual;
      filled = Math.max(filled, line.width());
    }
    return Math.min(usual, filled);
  }

  static int filledWidth(List<String> cells) {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }
}
