package wick.server.gateway;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.Times;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.Zone;
import wick.query.Condition;
import wick.query.Condition.Operator;
import wick.query.TableColumns;
import wick.query.TimeBounds;
import wick.store.TableForm;

/// Reads `applyFilter`: one `(operator; column; value)`, or a list of them that must all hold.
final class FilterKey {
  private static final String KEY = "applyFilter";

  private FilterKey() {}

  /// @param zone that of times which have none of their own
  static List<Condition> read(Keys keys, TableForm form, Zone zone) {
    Object given = keys.raw(KEY);
    if (given == null || given.equals("") || given.equals(List.of())) {
      return List.of();
    }
    List<?> filters =
        given instanceof List<?> list && list.getFirst() instanceof List ? list : List.of(given);
    List<Condition> conditions = new ArrayList<>();
    for (Object filter : filters) {
      if (!(filter instanceof List<?> parts) || parts.size() != 3) {
        throw new UsageException(
            KEY + " has a filter that is not three items",
            "give an operator, a column and a value");
      }
      String column = TableColumns.find(form, Keys.atom(KEY, parts.get(1)), KEY);
      List<String> values = Keys.texts(KEY, unwrapped(parts.get(2)));
      Type type = form.view().field(column).type();
      if (type == Type.SYMBOL) {
        values = Keys.symbols(values);
      } else if (type == Type.TIME) {
        TimeBounds times = new TimeBounds(zone, Clock.systemUTC());
        values =
            values.stream().map(time -> Times.toInstant(times.start(time)).toString()).toList();
      }
      conditions.addAll(conditions(Keys.atom(KEY, parts.getFirst()), column, values));
    }
    return conditions;
  }

  /// q's functional form enlists a list of symbols, to tell it from names of columns.
  private static @Nullable Object unwrapped(@Nullable Object value) {
    return value instanceof List<?> outer && outer.size() == 1 && outer.getFirst() instanceof List
        ? outer.getFirst()
        : value;
  }

  private static List<Condition> conditions(String sign, String column, List<String> values) {
    if (sign.equals("in")) {
      return List.of(new Condition(column, Operator.EQUAL, values));
    }
    List<Operator> operators = operators(sign);
    if (values.size() != operators.size()) {
      throw new UsageException(
          KEY + " gives " + sign + " " + Text.count(values.size(), "value"),
          "give it " + operators.size() + ", or use in for a list");
    }
    return IntStream.range(0, values.size())
        .mapToObj(index -> new Condition(column, operators.get(index), List.of(values.get(index))))
        .toList();
  }

  /// One for each value.
  private static List<Operator> operators(String sign) {
    return switch (sign) {
      case "=", "~" -> List.of(Operator.EQUAL);
      case "<>", "!=" -> List.of(Operator.NOT_EQUAL);
      case "<" -> List.of(Operator.LESS);
      case "<=" -> List.of(Operator.AT_MOST);
      case ">" -> List.of(Operator.GREATER);
      case ">=" -> List.of(Operator.AT_LEAST);
      case "within" -> List.of(Operator.AT_LEAST, Operator.AT_MOST);
      default ->
          throw new UsageException(
              KEY + " has no operator " + Text.quote(sign), "use one of = <> < <= > >= in within");
    };
  }
}
