package wick.read.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.WickException;
import wick.read.archive.Input;
import wick.read.text.Dialect;
import wick.read.text.Lines;
import wick.read.text.Lines.Row;

/// Finds a text file's separator, header and first rows, below any title.
final class TextSampler {
  private static final int HEAD_BYTES = 2048;
  private static final int MAX_TITLE_ROWS = 200;
  private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',', ' ');

  /// The top of the file as one separator cuts it.
  ///
  /// @param evidence how many cells turned out to be values or known names
  private record Top(
      Dialect dialect,
      @Nullable Row header,
      List<Row> data,
      List<List<Shape>> shapes,
      int titleRows,
      int evidence,
      Row last) {}

  private final Input input;
  private final Charset charset;
  private final byte[] head;

  private TextSampler(Input input, Charset charset, byte[] head) {
    this.input = input;
    this.charset = charset;
    this.head = head;
  }

  /// Null if the file is blank.
  static @Nullable Sample sample(Input input, Hints hints, List<Decision> decisions)
      throws IOException {
    byte[] head;
    try (InputStream in = input.open()) {
      head = in.readNBytes(HEAD_BYTES);
    }
    Charset marked = TextForm.charsetOf(head);
    Charset charset = hints.encoding() == null || !marked.equals(UTF_8) ? marked : hints.encoding();
    if (!charset.equals(UTF_8)) {
      decisions.add(
          new Decision(
              "encoding",
              charset.name(),
              marked.equals(UTF_8) ? "--encoding" : "its byte-order mark"));
      try (InputStream in = TextForm.asUtf8(input.open(), charset)) {
        head = in.readNBytes(HEAD_BYTES);
      }
    }
    return new TextSampler(input, charset, head).sample(decisions);
  }

  private @Nullable Sample sample(List<Decision> decisions) throws IOException {
    String start = new String(head, ISO_8859_1);
    if (start.indexOf(0) >= 0 && start.indexOf(0) < 16) {
      throw new WickException(
          "it is not UTF-8 text, Parquet or an archive that Wick reads",
          "leave it out or, if it is text, name its encoding, as in --encoding UTF-16LE");
    }
    byte lineEnd = (byte) (start.indexOf('\n') < 0 && start.indexOf('\r') >= 0 ? '\r' : '\n');
    Top best = null;
    for (char separator : SEPARATORS) {
      if (start.indexOf(separator) >= 0 && separator != ' ') {
        best = better(best, top(new Dialect((byte) separator, lineEnd)));
      }
    }
    // A long title may fill the head, and a space separates only where nothing else does.
    for (char separator : SEPARATORS) {
      if (start.indexOf(separator) < 0 || separator == ' ') {
        boolean found = best != null && !best.data().isEmpty();
        best = found ? best : better(best, top(new Dialect((byte) separator, lineEnd)));
      }
    }
    if (best == null) {
      return null;
    }
    if (best.data().isEmpty() && best.header() == null) {
      throw new WickException(
          "no row near its start has a time and a price, separated by commas, semicolons, tabs or bars",
          "if it is not market data, leave it out or move it away");
    }
    return toSample(best, decisions);
  }

  private static @Nullable Top better(@Nullable Top best, @Nullable Top other) {
    return best == null || (other != null && other.evidence() > best.evidence()) ? other : best;
  }

  private @Nullable Top top(Dialect dialect) throws IOException {
    List<Row> above = new ArrayList<>();
    List<Row> data = new ArrayList<>();
    List<List<Shape>> shapes = new ArrayList<>();
    Row header = null;
    Row last = null;
    int evidence = 0;
    try (InputStream in = TextForm.asUtf8(input.open(), charset)) {
      Lines lines = new Lines(in, dialect);
      while (data.size() < Sample.ROWS && above.size() < MAX_TITLE_ROWS) {
        Row row = lines.next();
        if (row == null) {
          break;
        }
        last = row;
        List<Shape> shape = row.cells().stream().map(Shape::of).toList();
        int values = (int) shape.stream().filter(Shape::isValue).count();
        if (header == null
            && values < 2
            && Headers.isHeader(row.cells())
            && mayBeTitle(data, row)) {
          // What looked like data above a true header was part of the title.
          above.addAll(data);
          header = row;
          data.clear();
          shapes.clear();
          evidence = row.cells().size();
        } else if (values < 2 && Lines.isRemark(String.join(" ", row.cells()))) {
          above.addAll(header == null && data.isEmpty() ? List.of(row) : List.of());
        } else if (header != null || !data.isEmpty() || values >= 2 || isTickWithNoPrice(shape)) {
          data.add(row);
          shapes.add(shape);
          evidence += values;
        } else {
          above.add(row);
        }
      }
    }
    if (header == null && !data.isEmpty() && !above.isEmpty() && heads(above.getLast(), data)) {
      header = above.removeLast();
    }
    return last == null
        ? null
        : new Top(dialect, header, data, shapes, above.size(), evidence, last);
  }

  /// Rows that fill the header's width are ticks, as when files have been joined end to end.
  private static boolean mayBeTitle(List<Row> rows, Row header) {
    return rows.stream()
        .allMatch(row ->
            filledWidth(row.cells()) != filledWidth(header.cells())
                || filledWidth(row.cells()) == 2);
  }

  private static boolean isTickWithNoPrice(List<Shape> row) {
    return row.size() > 1 && row.getFirst() == Shape.DATE && row.get(1) != Shape.EMPTY;
  }

  /// Whether a row of names that Wick does not know is as wide as the data below it.
  private static boolean heads(Row row, List<Row> data) {
    long names = row.cells().stream().filter(cell -> Shape.of(cell) == Shape.TEXT).count();
    return names >= 2
        && names >= usualWidth(data) - 1
        && row.cells().stream().noneMatch(cell -> Shape.of(cell).isValue());
  }

  /// The commonest number of cells, not counting a last one that is always empty.
  private static int usualWidth(List<Row> data) {
    Map<Integer, Integer> counts = new HashMap<>();
    int usual = 0;
    int filled = 0;
    for (Row row : data) {
      int width = row.cells().size();
      usual = counts.merge(width, 1, Integer::sum) > counts.getOrDefault(usual, 0) ? width : usual;
      filled = Math.max(filled, filledWidth(row.cells()));
    }
    return Math.min(usual, filled);
  }

  private static int filledWidth(List<String> cells) {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  private Sample toSample(Top top, List<Decision> decisions) throws IOException {
    Row headerRow = top.header();
    int width = headerRow == null ? usualWidth(top.data()) : filledWidth(headerRow.cells());
    List<String> header = headerRow == null ? List.of() : headerRow.cells().subList(0, width);
    List<List<String>> rows = new ArrayList<>();
    List<List<Shape>> rowShapes = new ArrayList<>();
    for (int index = 0; index < top.data().size(); index++) {
      List<String> cells = top.data().get(index).cells();
      if (fits(cells, width)) {
        rows.add(cells.subList(0, width));
        rowShapes.add(top.shapes().get(index));
      }
    }
    List<Shape> shapes = new ArrayList<>();
    for (int cell = 0; cell < width; cell++) {
      int column = cell;
      shapes.add(Shape.ofMost(rowShapes.stream().map(row -> row.get(column)).toList()));
    }
    // With no data the rows start at the last line seen, which the scan passes over.
    Row first = top.data().isEmpty() ? top.last() : top.data().getFirst();
    TextForm form =
        new TextForm(charset, top.dialect(), width, first.offset(), first.line(), header);
    decisions.add(
        new Decision(
            "separator",
            nameOf(top.dialect().separator()),
            "it cuts the first rows into times and numbers"));
    decisions.add(
        headerRow == null
            ? new Decision("header", "none", "the first row holds values")
            : new Decision(
                "header", "line " + (headerRow.line() + 1), "it holds names, not values"));
    if (top.titleRows() > 0) {
      decisions.add(
          new Decision(
              "title",
              Text.count(top.titleRows(), "row") + " passed over",
              "they stand above the data"));
    }
    return new Sample(input, header, rows, shapes, form, List.of(), more -> takeWhile(form, more));
  }

  private static boolean fits(List<String> cells, int width) {
    return cells.size() >= width && filledWidth(cells) <= width;
  }

  private void takeWhile(TextForm form, Predicate<List<String>> more) throws IOException {
    try (InputStream in = form.rows(input.open())) {
      Lines lines = new Lines(in, form.dialect());
      Row row = lines.next();
      while (row != null && (!fits(row.cells(), form.cells()) || more.test(row.cells()))) {
        row = lines.next();
      }
    }
  }

  private static String nameOf(byte separator) {
    return switch (separator) {
      case ',' -> "comma";
      case ';' -> "semicolon";
      case '\t' -> "tab";
      case '|' -> "bar";
      default -> "space";
    };
  }
}
