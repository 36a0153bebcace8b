package wick.bars;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Decimals;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.Names;
import wick.data.Type;

/// Volume and vwap, from exact decimal sums. A row with a null size adds to neither.
///
/// @param turnover the columns whose product is a row's turnover: price and size, or one that has
///   it ready. With none, vwap is empty.
public record Volume(String size, List<String> turnover) implements Aggregate {
  public static final String TURNOVER = "turnover";

  /// The columns, for input that has no sizes.
  public static final List<Field> RESULTS =
      List.of(new Field(Names.VOLUME, Type.DECIMAL), new Field(Names.VWAP, Type.DOUBLE));

  @Override
  public List<Field> state() {
    return List.of(RESULTS.getFirst(), new Field(TURNOVER, Type.DECIMAL));
  }

  @Override
  public List<Field> results() {
    return RESULTS;
  }

  @Override
  public Folder folder() {
    Map<String, ExactColumn> columns = new HashMap<>();
    Stream.concat(Stream.of(size), turnover.stream())
        .forEach(name -> columns.put(name, new ExactColumn()));
    ExactColumn sizes = requireNonNull(columns.get(size));
    List<ExactColumn> factors =
        turnover.stream().map(name -> requireNonNull(columns.get(name))).toList();
    return (rows, runs, state) -> {
      columns.forEach((name, column) -> column.load(rows.column(name), rows.rows()));
      sizes.sum(runs, (DecimalColumn) state.column(Names.VOLUME));
      DecimalColumn turnovers = (DecimalColumn) state.column(TURNOVER);
      if (factors.size() == 2) {
        factors.getFirst().sumProducts(factors.getLast(), runs, turnovers);
      } else if (factors.size() == 1) {
        factors.getFirst().sum(runs, turnovers);
      }
    };
  }

  @Override
  public void merge(Batch state, int[] into, Batch parts, int[] from, int count) {
    for (Field field : state()) {
      DecimalColumn sums = (DecimalColumn) state.column(field.name());
      DecimalColumn amounts = (DecimalColumn) parts.column(field.name());
      for (int i = 0; i < count; i++) {
        sums.add(into[i], amounts, from[i]);
      }
    }
  }

  @Override
  public List<Column> finish(Batch state) {
    DecimalColumn volumes = (DecimalColumn) state.column(Names.VOLUME);
    DecimalColumn turnovers = (DecimalColumn) state.column(TURNOVER);
    double[] vwaps = new double[state.rows()];
    for (int row = 0; row < vwaps.length; row++) {
      vwaps[row] = Decimals.quotient(turnovers, volumes, row);
    }
    return List.of(volumes, new DoubleColumn(vwaps));
  }

  @Override
  public void fill(Batch bars, int from, int to, Fill fill, Batch earlier, int previous) {
    DecimalColumn volumes = (DecimalColumn) bars.column(Names.VOLUME);
    for (int row = from; row < to; row++) {
      volumes.add(row, 0, 0);
    }
  }
}
