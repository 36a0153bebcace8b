package wick.read.layout;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.read.text.Dialect;
import wick.read.text.Lines;
import wick.read.text.Lines.Row;

/// The first rows of a text of [Declared] columns, as one separator cuts them.
///
/// Unlike [Top], it passes over no row that could be data: only a title above a header.
record DeclaredTop(Dialect dialect, @Nullable Row header, List<Row> data) {
  private static final List<Character> SEPARATORS = List.of(',', '\t', ';', '|');

  /// A title may have pairs such as "Rows,30", but nothing wider.
  private static final int TITLE_CELLS = 2;

  /// Cuts whole lines by the separator that gives a header, or else the most rows of the right
  /// width.
  static DeclaredTop of(byte[] head, byte lineEnd, Declared declared, List<String> given)
      throws IOException {
    int width = given.isEmpty() ? declared.columns().size() : given.size();
    List<DeclaredTop> tops = new ArrayList<>();
    for (char separator : SEPARATORS) {
      Dialect dialect = new Dialect((byte) separator, lineEnd);
      tops.add(cut(firstRows(head, dialect), dialect, declared, width, !given.isEmpty()));
    }
    return Collections.max(
        tops,
        Comparator.comparingInt(DeclaredTop::headings)
            .thenComparingInt(top -> top.rowsOf(width).size())
            .thenComparingInt(
                top -> top.data().isEmpty() ? 0 : top.data().getLast().cells().size()));
  }

  private static List<Row> firstRows(byte[] head, Dialect dialect) throws IOException {
    Lines lines = new Lines(new ByteArrayInputStream(head), dialect);
    List<Row> rows = new ArrayList<>();
    for (Row row; rows.size() < 2 * Sample.ROWS && (row = lines.next()) != null; ) {
      rows.add(row);
    }
    return rows;
  }

  private static DeclaredTop cut(
      List<Row> rows, Dialect dialect, Declared declared, int width, boolean renamed) {
    for (int index = 0; index < rows.size(); index++) {
      List<String> cells = rows.get(index).cells();
      List<Row> below = rows.subList(index + 1, rows.size());
      boolean wordsAboveValues =
          !Declared.hasValue(cells)
              && !below.isEmpty()
              && Declared.hasValue(below.getFirst().cells());
      boolean isWide = Top.filledWidth(cells) > Math.min(TITLE_CELLS, width - 1);
      if (declared.isHeader(cells) || (renamed && isWide && wordsAboveValues)) {
        return new DeclaredTop(dialect, rows.get(index), belowRemarks(below, cells.size()));
      }
      if (isWide && !isRemark(cells)) {
        break;
      }
    }
    return new DeclaredTop(dialect, null, belowRemarks(rows, width));
  }

  private static List<Row> belowRemarks(List<Row> rows, int width) {
    return rows.stream()
        .dropWhile(row -> row.cells().size() != width && isRemark(row.cells()))
        .toList();
  }

  private static boolean isRemark(List<String> cells) {
    return Lines.isRemark(String.join(" ", cells));
  }

  private int headings() {
    return header == null ? 0 : Top.filledWidth(header.cells());
  }

  List<String> headingsOrNone() {
    return header == null ? List.of() : header.cells().subList(0, headings());
  }

  /// The rows of data that have so many cells.
  List<List<String>> rowsOf(int width) {
    return data.stream().map(Row::cells).filter(cells -> TextSampler.fits(cells, width)).toList();
  }
}
