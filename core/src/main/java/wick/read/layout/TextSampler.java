package wick.read.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import wick.data.Names;
import wick.data.Text;
import wick.data.WickException;
import wick.read.archive.Input;
import wick.read.text.Dialect;
import wick.read.text.Lines;
import wick.read.text.Lines.Row;

/// Finds a text file's separator, header and first rows, below any title.
final class TextSampler {
  private static final int HEAD_BYTES = 2048;
  private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',', ' ');

  private final Input input;
  private final Hints hints;
  private final Charset charset;
  private final byte[] head;

  private TextSampler(Input input, Hints hints, Charset charset, byte[] head) {
    this.hints = hints;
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
    return new TextSampler(input, hints, charset, head).sample(decisions);
  }

  private @Nullable Sample sample(List<Decision> decisions) throws IOException {
    String start = new String(head, ISO_8859_1);
    refuseOtherFormats(start);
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
    Top table = hints.stamp() == null || best.holdsTicks() ? null : table(lineEnd);
    if (table != null && lacksTime(toSample(table, new ArrayList<>()))) {
      // The scan could not tell a lone header from a row of words.
      return table.data().isEmpty() ? null : toSample(table, decisions);
    }
    if (best.data().isEmpty() && best.header() == null) {
      throw new WickException(
          "no row near its start has a time and a price, separated by commas, semicolons, tabs or bars",
          "if it is not market data, leave it out or move it away");
    }
    return toSample(best, decisions);
  }

  static boolean isBinary(String start) {
    return start.indexOf(0) >= 0 && start.indexOf(0) < 16;
  }

  static void refuseOtherFormats(String start) {
    if (isBinary(start)) {
      throw new WickException(
          "it is not UTF-8 text, Parquet or an archive that Wick reads",
          "leave it out or, if it is text, name its encoding, as in --encoding UTF-16LE");
    }
    String text = start.stripLeading();
    // A failed download often leaves the server's error page under the data's name.
    if (text.startsWith("<!")
        || text.startsWith("<?")
        || text.regionMatches(true, 0, "<html", 0, 5)) {
      throw new WickException(
          "this is a web page or XML, not market data", "download the data file itself");
    }
    if (text.startsWith("{\"") || text.startsWith("[{")) {
      throw new WickException("this is JSON, which Wick does not read", "convert it to CSV");
    }
  }

  private static @Nullable Top better(@Nullable Top best, @Nullable Top other) {
    return best == null || (other != null && other.evidence() > best.evidence()) ? other : best;
  }

  private @Nullable Top top(Dialect dialect) throws IOException {
    try (InputStream in = TextForm.asUtf8(input.open(), charset)) {
      return Top.read(in, dialect);
    }
  }

  /// The file read as a plain table, by the separator that gives the most columns.
  private @Nullable Top table(byte lineEnd) throws IOException {
    Top widest = null;
    for (char separator : SEPARATORS.subList(0, SEPARATORS.indexOf(' '))) {
      try (InputStream in = TextForm.asUtf8(input.open(), charset)) {
        Top top = PlainTables.read(in, new Dialect((byte) separator, lineEnd), hints.columns());
        widest = widest == null || (top != null && top.width() >= widest.width()) ? top : widest;
      }
    }
    return widest;
  }

  private boolean lacksTime(Sample sample) {
    List<String> header = hints.columns().isEmpty() ? sample.header() : hints.columns();
    return header.size() == sample.width()
        && !Headers.name(header, sample, Map.of(), hints).contains(Names.TIME);
  }

  private Sample toSample(Top top, List<Decision> decisions) throws IOException {
    Row headerRow = top.header();
    int width = top.width();
    List<String> header = headerRow == null ? List.of() : headerRow.cells().subList(0, width);
    List<List<String>> rows = new ArrayList<>();
    List<List<Shape>> rowShapes = new ArrayList<>();
    for (Top.Line line : top.data()) {
      if (fits(line.cells(), width)) {
        rows.add(line.cells().subList(0, width));
        rowShapes.add(line.shapes());
      }
    }
    List<Shape> shapes = new ArrayList<>();
    for (int cell = 0; cell < width; cell++) {
      int column = cell;
      shapes.add(Shape.ofMost(rowShapes.stream().map(row -> row.get(column)).toList()));
    }
    // With no data the rows start at the last line seen, which the scan passes over.
    Row first = top.data().isEmpty() ? top.last() : top.data().getFirst().row();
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
    return new Sample(
        input, header, rows, shapes, form, List.of(), more -> takeWhile(input.open(), form, more));
  }

  static boolean fits(List<String> cells, int width) {
    return cells.size() >= width && Top.filledWidth(cells) <= width;
  }

  static void takeWhile(InputStream content, TextForm form, Predicate<List<String>> more)
      throws IOException {
    try (InputStream in = form.rows(content)) {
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
