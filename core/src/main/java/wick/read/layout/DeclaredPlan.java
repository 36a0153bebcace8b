package wick.read.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Field;
import wick.data.NumberText;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.WickException;
import wick.read.archive.Input;
import wick.read.text.Lines.Row;

/// How to read a text of [Declared] columns. Only its form is worked out, from its first rows.
///
/// @param columns those that the text has, in the declared order
public record DeclaredPlan(TextForm form, NumberText.Mark decimalMark, List<Origin> columns) {
  /// The text as UTF-8, by its byte-order mark or else by the hints.
  public static InputStream asUtf8(InputStream in, Hints hints) throws IOException {
    byte[] start = in.readNBytes(2);
    Charset marked = TextForm.charsetOf(start);
    PushbackInputStream whole = new PushbackInputStream(in, 2);
    whole.unread(start);
    return TextForm.asUtf8(
        whole, hints.encoding() == null || !marked.equals(UTF_8) ? marked : hints.encoding());
  }

  /// Null if `head` has no whole row of data yet.
  ///
  /// @param ended whether `head` is all of the text
  public static @Nullable DeclaredPlan of(
      Input input, byte[] head, boolean ended, Declared declared, Hints hints) throws IOException {
    String text = new String(head, ISO_8859_1);
    if (TextSampler.isBinary(text)) {
      throw new WickException(
          "it is not UTF-8 text",
          "unpack it if it is compressed, or name its encoding, as in --encoding UTF-16LE");
    }
    TextSampler.refuseOtherFormats(text);
    char lineEnd = text.indexOf('\n') < 0 && text.stripTrailing().contains("\r") ? '\r' : '\n';
    byte[] lines = ended ? head : Arrays.copyOf(head, text.lastIndexOf(lineEnd) + 1);
    DeclaredTop top = DeclaredTop.of(lines, (byte) lineEnd, declared, hints.columns());
    if (top.data().isEmpty()) {
      return null;
    }
    List<String> names = hints.columns().isEmpty() ? top.headingsOrNone() : hints.columns();
    names = names.isEmpty() ? declared.columns().names() : names;
    Row first = top.data().getFirst();
    if (top.header() == null && top.rowsOf(names.size()).isEmpty()) {
      throw new WickException(
          Text.format(
              "line %d has %s, but there must be %d: %s",
              first.line() + 1,
              Text.count(first.cells().size(), "cell"),
              names.size(),
              Text.printable(String.join(", ", names))),
          "give those in that order, or name them in a header"
              + (declared.time() != null && first.cells().size() < names.size()
                  ? "; if the time is missing, use --stamp-time"
                  : ""));
    }
    TextForm form =
        new TextForm(
            UTF_8, top.dialect(), names.size(), first.offset(), first.line(), top.headingsOrNone());
    return of(sample(input, lines, top, form), cells(names, declared), declared, hints);
  }

  /// The cell of each column that `names` has.
  private static Map<Field, Integer> cells(List<String> names, Declared declared) {
    Map<Field, Integer> cells = new HashMap<>();
    String remedy =
        "use the table's names ("
            + declared.listed()
            + ") in the header or in --input-columns, with _ for a column to leave out";
    for (int cell = 0; cell < names.size(); cell++) {
      String name = names.get(cell);
      Field column = declared.find(name);
      if (column == null && !name.equals(Headers.SKIPPED) && !name.isEmpty()) {
        throw new WickException("the column " + Text.quote(name) + " is not expected", remedy);
      }
      if (column != null && cells.put(column, cell) != null) {
        throw new WickException("two columns are both " + Text.quote(column.name()), remedy);
      }
    }
    for (String needed : declared.needed()) {
      if (!cells.containsKey(declared.columns().field(needed))) {
        throw new WickException(
            "there is no column " + Text.quote(needed),
            needed.equals(declared.time()) ? "add it, or use --stamp-time" : "add it");
      }
    }
    return cells;
  }

  private static Sample sample(Input input, byte[] lines, DeclaredTop top, TextForm form) {
    List<List<String>> rows = top.rowsOf(form.cells());
    List<Shape> shapes =
        IntStream.range(0, form.cells())
            .mapToObj(
                cell -> Shape.ofMost(rows.stream().map(row -> Shape.of(row.get(cell))).toList()))
            .toList();
    return new Sample(
        input,
        form.header(),
        rows,
        shapes,
        form,
        List.of(),
        more -> TextSampler.takeWhile(new ByteArrayInputStream(lines), form, more));
  }

  private static DeclaredPlan of(
      Sample sample, Map<Field, Integer> cells, Declared declared, Hints hints) {
    List<Decision> unasked = new ArrayList<>();
    TimePlanner times =
        new TimePlanner(sample, Layouts.choose(sample, "csv", unasked), hints, unasked);
    List<Origin> columns = new ArrayList<>();
    for (Schema schema : List.of(declared.columns(), declared.extras())) {
      for (Field field : schema.fields()) {
        Integer cell = cells.get(field);
        if (cell != null) {
          columns.add(
              field.type() == Type.TIME
                  ? time(field.name(), cell, sample, times)
                  : new Origin.Cell(field.name(), field.type(), cell, false));
        }
      }
    }
    List<Integer> numbers =
        columns.stream().filter(column -> column.type().isNumber()).map(Origin::cell).toList();
    return new DeclaredPlan(
        requireNonNull(sample.text()),
        NumberPlanner.decimalMark(sample, numbers, hints, unasked),
        columns);
  }

  private static Origin time(String name, int cell, Sample sample, TimePlanner times) {
    if (sample.shapes().get(cell) == Shape.CLOCK) {
      throw new WickException(
          "the column " + Text.quote(name) + " has times of day, with no date",
          "write each with its date");
    }
    return new Origin.Time(name, cell, -1, times.plan(cell, -1, null).spelling());
  }
}
