package wick.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import wick.bars.Session;
import wick.bars.Window;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.NumberText;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.Text;
import wick.data.TextColumn;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.Zone;

/// Turns a selection into tests of rows.
public final class Filters {
  private Filters() {}

  /// Tests of what a row holds. `seen` is given the code of every symbol that they look at.
  static List<RowTest> ofValues(
      Selection selection, Schema schema, Dictionary dictionary, Zone zone, BitSet seen) {
    List<RowTest> tests = new ArrayList<>();
    if (!selection.symbols().isEmpty()) {
      BitSet wanted = new BitSet();
      selection.symbols().forEach(symbol -> wanted.set(dictionary.code(symbol)));
      tests.add(
          RowTest.of(batch -> {
            int[] codes = batch.symbols(Names.SYM).codes();
            return row -> {
              if (!seen.get(codes[row])) {
                seen.set(codes[row]);
              }
              return wanted.get(codes[row]);
            };
          }));
    }
    tests.addAll(ofConditions(selection.where(), schema, zone));
    return tests;
  }

  /// Tests of all that a selection asks beyond its [Selection#extent].
  public static List<RowTest> beyondExtent(Selection selection, Schema schema, Zone zone) {
    List<RowTest> tests = ofConditions(selection.where(), schema, zone);
    tests.addAll(
        ofTimes(
            new Selection(
                List.of(), Long.MIN_VALUE, Long.MAX_VALUE, List.of(), selection.session())));
    return tests;
  }

  static List<RowTest> ofConditions(List<Condition> conditions, Schema schema, Zone zone) {
    List<RowTest> tests = new ArrayList<>();
    for (Condition condition : conditions) {
      tests.add(ofCondition(condition, schema.field(condition.column()), zone));
    }
    return tests;
  }

  /// Tests of a row's time.
  static List<RowTest> ofTimes(Selection selection) {
    List<RowTest> tests = new ArrayList<>();
    long from = selection.from();
    long before = selection.before();
    if (from != Long.MIN_VALUE || before != Long.MAX_VALUE) {
      tests.add(onTimes(time -> time >= from && time < before));
    }
    Session session = selection.session();
    if (session != null) {
      Window stretch = new Window();
      boolean[] open = {false};
      tests.add(
          onTimes(time -> {
            if (!stretch.holds(time)) {
              open[0] = session.locate(time, stretch);
            }
            return open[0];
          }));
    }
    return tests;
  }

  private static RowTest onTimes(LongPredicate test) {
    return RowTest.of(batch -> {
      long[] times = batch.longs(Names.TIME);
      return row -> test.test(times[row]);
    });
  }

  /// How a column's row compares with one of a condition's values.
  @FunctionalInterface
  private interface Comparison {
    int compare(Column column, int row);
  }

  private static RowTest ofCondition(Condition condition, Field field, Zone zone) {
    Comparison[] comparisons =
        condition.values().stream()
            .map(value -> comparison(field, value, zone))
            .toArray(Comparison[]::new);
    Condition.Operator operator = condition.operator();
    boolean needsAll = operator == Condition.Operator.NOT_EQUAL;
    return RowTest.of(batch -> {
      Column column = batch.column(field.name());
      return row -> {
        if (column.isNull(row)) {
          return false;
        }
        for (Comparison comparison : comparisons) {
          if (operator.holds(comparison.compare(column, row)) != needsAll) {
            return !needsAll;
          }
        }
        return needsAll;
      };
    });
  }

  private static Comparison comparison(Field field, String value, Zone zone) {
    byte[] utf8 = value.getBytes(UTF_8);
    return switch (field.type()) {
      case SYMBOL ->
          (column, row) -> {
            SymbolColumn symbols = (SymbolColumn) column;
            return Arrays.compareUnsigned(symbols.dictionary().utf8(symbols.codes()[row]), utf8);
          };
      case TEXT ->
          (column, row) -> {
            TextColumn text = (TextColumn) column;
            return Arrays.compareUnsigned(
                text.bytes(), text.start(row), text.end(row), utf8, 0, utf8.length);
          };
      case TIME -> withLong(new TimeBounds(zone, Clock.systemUTC()).start(value));
      case BOOLEAN -> {
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
          throw mismatch(field, value, "true or false");
        }
        yield withLong(value.equalsIgnoreCase("true") ? 1 : 0);
      }
      case INTEGER, DOUBLE, DECIMAL -> withNumber(field, value);
    };
  }

  private static Comparison withLong(long value) {
    return (column, row) -> Long.compare(((LongColumn) column).values()[row], value);
  }

  private static Comparison withNumber(Field field, String value) {
    double number = NumberText.parse(value, NumberText.Mark.POINT);
    if (!Double.isFinite(number)) {
      throw mismatch(field, value, "numbers");
    }
    if (field.type() == Type.DOUBLE) {
      return (column, row) -> Double.compare(((DoubleColumn) column).values()[row] + 0.0, number);
    }
    long integer = NumberText.integer(value);
    return integer != LongColumn.NULL
        ? withLong(integer)
        : (column, row) -> Double.compare((double) ((LongColumn) column).values()[row], number);
  }

  private static UsageException mismatch(Field field, String value, String holds) {
    return new UsageException(
        "the column " + field.name() + " holds " + holds + ", unlike " + Text.quote(value),
        "check the --where condition");
  }
}
