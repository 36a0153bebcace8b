package wick.read.layout;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import wick.data.NumberText;
import wick.data.Type;
import wick.read.archive.Input;

/// A file's header and first rows as strings, with a way to look further where they leave a doubt.
///
/// @param header empty if there is none
/// @param rows only rows of the usual width
/// @param text null for Parquet
/// @param storedTypes Parquet's type for each column; empty for text
record Sample(
    Input input,
    List<String> header,
    List<List<String>> rows,
    List<Shape> shapes,
    @Nullable TextForm text,
    List<Type> storedTypes,
    AllRows allRows) {

  /// How many rows a sample holds, if the file has them.
  static final int ROWS = 24;

  /// How far to look for evidence whose absence also decides a question.
  static final int NEARBY_ROWS = 10_000;

  /// Reads the file again from its first row.
  @FunctionalInterface
  interface AllRows {
    void takeWhile(Predicate<List<String>> more) throws IOException;
  }

  int width() {
    return shapes.size();
  }

  /// The column's cells that are not empty.
  List<String> values(int cell) {
    List<String> values = new ArrayList<>(rows.size());
    for (List<String> row : rows) {
      if (!NumberText.isNull(row.get(cell))) {
        values.add(row.get(cell));
      }
    }
    return values;
  }

  /// Whether the column has values and more than half pass. One bad row must not decide a layout.
  boolean mostly(int cell, Predicate<String> test) {
    int balance = 0;
    for (String value : values(cell)) {
      balance += test.test(value) ? 1 : -1;
    }
    return balance > 0;
  }

  /// The column's numbers, with NaN where there is none, near enough to compare sizes.
  double[] numbers(int cell) {
    boolean comma = mostly(cell, value -> value.indexOf(',') > value.lastIndexOf('.'));
    double[] numbers = new double[rows.size()];
    for (int row = 0; row < numbers.length; row++) {
      double number =
          NumberText.parse(
              rows.get(row).get(cell), comma ? NumberText.Mark.COMMA : NumberText.Mark.POINT);
      numbers[row] = number == NumberText.BAD ? Double.NaN : number;
    }
    return numbers;
  }

  /// Shows `more` up to `limit` rows from the first, until it returns false.
  void look(long limit, Predicate<List<String>> more) {
    for (List<String> row : rows) {
      if (!more.test(row)) {
        return;
      }
    }
    long[] seen = {0};
    try {
      allRows.takeWhile(row -> ++seen[0] <= rows.size() || (seen[0] <= limit && more.test(row)));
    } catch (IOException e) {
      throw input.failure(e);
    }
  }
}
