package wick.bars;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Decimals;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Edge;
import wick.data.Field;
import wick.data.Type;

/// One aggregate over another, from their exact values, to 15 significant digits.
///
/// @param lessOne whether one is taken off the quotient, before it is rounded
record Ratio(String name, OneColumn dividend, OneColumn divisor, boolean lessOne)
    implements OneColumn {
  /// The mean of a column, weighted by a second if there is one.
  static Ratio mean(String name, List<String> columns) {
    String weights = OneColumn.hidden(name, "weights");
    return new Ratio(
        name,
        new Sum(OneColumn.hidden(name, "total"), columns, null),
        columns.size() == 1
            ? new Presence(weights, columns.getFirst())
            : new Sum(weights, List.of(columns.getLast()), columns.getFirst()),
        false);
  }

  /// By what fraction a column's last value is above its first.
  static Ratio change(String name, Field column, Dictionary symbols) {
    return new Ratio(
        name,
        new Pick(OneColumn.hidden(name, "last"), column, Edge.END, symbols),
        new Pick(OneColumn.hidden(name, "first"), column, Edge.START, symbols),
        true);
  }

  @Override
  public Field result() {
    return new Field(name, Type.DOUBLE);
  }

  @Override
  public List<Field> state() {
    return Stream.concat(dividend.state().stream(), divisor.state().stream()).toList();
  }

  @Override
  public Folder folder() {
    List<Folder> folders = List.of(dividend.folder(), divisor.folder());
    return (rows, runs, state) -> folders.forEach(folder -> folder.fold(rows, runs, state));
  }

  @Override
  public void merge(Batch state, int[] into, Batch parts, int[] from, int count) {
    dividend.merge(state, into, parts, from, count);
    divisor.merge(state, into, parts, from, count);
  }

  @Override
  public List<Column> finish(Batch state) {
    DecimalColumn dividends = exact(dividend, state);
    DecimalColumn divisors = exact(divisor, state);
    double[] ratios = new double[state.rows()];
    for (int row = 0; row < ratios.length; row++) {
      if (lessOne && !divisors.isNull(row)) {
        dividends.add(row, requireNonNull(divisors.get(row)).negate());
      }
      ratios[row] = Decimals.quotient(dividends, divisors, row);
    }
    return List.of(new DoubleColumn(ratios));
  }

  private static DecimalColumn exact(OneColumn part, Batch state) {
    Column values = part.finish(state).getFirst();
    if (values instanceof DecimalColumn sums) {
      return sums;
    }
    ExactColumn exact = new ExactColumn();
    exact.load(values, state.rows());
    return exact.toDecimals(state.rows());
  }
}
