package wick;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.Type;
import wick.data.Zone;
import wick.live.Care;
import wick.live.Rule;
import wick.live.Write;
import wick.query.Answer;
import wick.query.Query;
import wick.query.Selection;
import wick.query.TableQueries;
import wick.sort.Order;
import wick.store.Snapshot;
import wick.store.TableName;
import wick.testing.Values;

/// Live writes from a line of text for each row: `time name=value...`.
///
/// The time is in milliseconds, or `now`. A value is a tag if it starts with `#`, text if with `'`,
/// an integer if it ends with `i`, and otherwise a double.
final class Points {
  /// Flushes only when asked to, or when a table changes its columns.
  static final Function<TableName, Care> LAZY =
      _ -> new Care(Duration.ofDays(1), Long.MAX_VALUE, null);

  private Points() {}

  static List<Write> of(String table, Rule rule, String... lines) {
    List<Field> fields = new ArrayList<>(List.of(new Field("time", Type.TIME)));
    for (String line : lines) {
      cells(line).map(Points::field).filter(field -> !fields.contains(field)).forEach(fields::add);
    }
    Batch rows = Batch.empty(new Schema(fields), new Dictionary());
    rows.addNulls(lines.length);
    for (int row = 0; row < lines.length; row++) {
      String time = lines[row].split(" ", 2)[0];
      if (!time.equals("now")) {
        ((LongColumn) rows.column(0)).values()[row] =
            new BigDecimal(time).movePointRight(6).longValueExact();
      }
      for (String[] cell : cells(lines[row]).toList()) {
        set(rows.column(fields.indexOf(field(cell))), row, cell[1]);
      }
    }
    return List.of(new Write(TableName.parse(table), rows, rule));
  }

  static List<Write> of(String... lines) {
    return of("t", Rule.POINTS, lines);
  }

  private static Stream<String[]> cells(String line) {
    return Stream.of(line.split(" ", -1)).skip(1).map(cell -> cell.replace('~', ' ').split("=", 2));
  }

  private static Field field(String[] cell) {
    String value = cell[1];
    return new Field(
        cell[0],
        value.startsWith("#")
            ? Type.SYMBOL
            : value.startsWith("'") ? Type.TEXT : value.endsWith("i") ? Type.INTEGER : Type.DOUBLE);
  }

  private static void set(Column column, int row, String value) {
    switch (column) {
      case SymbolColumn tags -> tags.codes()[row] = tags.dictionary().code(value.substring(1));
      case TextColumn texts -> texts.set(row, value.substring(1));
      case LongColumn longs -> longs.values()[row] = Long.parseLong(value.replace("i", ""));
      default -> ((DoubleColumn) column).values()[row] = Double.parseDouble(value);
    }
  }

  /// Each row as its values, with the time in milliseconds.
  static List<String> show(Rows rows) {
    return Values.of(rows).stream().map(Points::show).toList();
  }

  static List<String> show(Request request) {
    return TestStore.rows(request).stream().map(Points::show).toList();
  }

  private static String show(List<Object> row) {
    return BigDecimal.valueOf((Long) row.getFirst(), 6).stripTrailingZeros().toPlainString()
        + row.stream()
            .skip(1)
            .map(value -> " " + (value instanceof BigDecimal sum ? sum.toPlainString() : value))
            .collect(joining());
  }

  static List<String> show(Snapshot table) {
    Query all =
        new Query(
            Selection.ALL, Zone.UTC, List.of(), null, false, List.of(), Order.SYM, Query.NO_LIMIT);
    try (Answer answer = TableQueries.answer(table, all, Resources.ofThreads(1))) {
      return show(answer.rows());
    }
  }
}
