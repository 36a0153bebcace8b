package wick;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.Text;
import wick.data.TextColumn;
import wick.data.Times;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.WickException;

/// Some ticks to append, gathered row by row. For one thread.
///
/// ```java
/// table.append(new Ticks("price", "size").add(Instant.now(), "ACME", 50.02, 100));
/// ```
public final class Ticks {
  private final List<String> names;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  /// Names the columns that follow `time` and `sym`.
  public Ticks(String... columns) {
    this.names = Stream.concat(Stream.of(Names.TIME, Names.SYM), Stream.of(columns)).toList();
    if (Set.copyOf(names).size() < names.size() || names.contains("")) {
      throw new UsageException(
          "the columns " + names + " are not all named differently",
          "leave out time and sym, and name each other once");
    }
  }

  /// Adds a tick. A value is a `Double`, `Long`, `Integer`, `Boolean`, `String`, `Instant` or null.
  @CanIgnoreReturnValue
  public Ticks add(Instant time, String symbol, @Nullable Object... values) {
    List<@Nullable Object> row = new ArrayList<>(List.of(time, symbol));
    row.addAll(Arrays.asList(values));
    if (row.size() != names.size()) {
      throw new UsageException(
          "a tick has " + Text.count(values.length, "value") + " after its symbol",
          "give one for each of " + names.subList(2, names.size()));
    }
    rows.add(row);
    return this;
  }

  Batch toBatch() {
    List<Field> fields =
        new ArrayList<>(
            List.of(new Field(Names.TIME, Type.TIME), new Field(Names.SYM, Type.SYMBOL)));
    IntStream.range(2, names.size())
        .forEach(index -> fields.add(new Field(names.get(index), typeOf(index))));
    Batch batch = Batch.empty(new Schema(fields), new Dictionary());
    batch.addNulls(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      for (int index = 0; index < names.size(); index++) {
        Object value = rows.get(row).get(index);
        if (value != null) {
          set(batch.column(index), row, value, names.get(index));
        }
      }
    }
    return batch;
  }

  /// A column of nothing but nulls changes no stored column, and in a new one holds integers.
  private Type typeOf(int index) {
    return rows.stream()
        .map(row -> row.get(index))
        .filter(Objects::nonNull)
        .map(Ticks::typeOfValue)
        .reduce(Type::widen)
        .orElse(Type.INTEGER);
  }

  private static Type typeOfValue(Object value) {
    return switch (value) {
      case Double _ -> Type.DOUBLE;
      case Long _, Integer _ -> Type.INTEGER;
      case Boolean _ -> Type.BOOLEAN;
      case String _ -> Type.TEXT;
      case Instant _ -> Type.TIME;
      default ->
          throw new UsageException(
              "a tick cannot hold a " + value.getClass().getSimpleName(),
              "give a Double, Long, Integer, Boolean, String or Instant");
    };
  }

  private static boolean fitsDouble(Number number) {
    return number instanceof Long whole
        ? -(1L << 53) <= whole && whole <= 1L << 53
        : !Double.isInfinite(number.doubleValue());
  }

  private static void set(Column column, int row, Object value, String name) {
    switch (column) {
      case TextColumn text -> text.set(row, value.toString());
      case SymbolColumn symbols ->
          symbols.codes()[row] = symbols.dictionary().code(value.toString());
      case DoubleColumn doubles when fitsDouble((Number) value) ->
          doubles.values()[row] = ((Number) value).doubleValue();
      case LongColumn longs when value instanceof Boolean flag ->
          longs.values()[row] = flag ? 1 : 0;
      case LongColumn longs
          when value instanceof Number number && number.longValue() != LongColumn.NULL ->
          longs.values()[row] = number.longValue();
      case LongColumn longs
          when value instanceof Instant time
              && Times.of(time) >= Times.MIN
              && Times.of(time) <= Times.MAX ->
          longs.values()[row] = Times.of(time);
      default ->
          throw new WickException(
              "the "
                  + name
                  + " of tick "
                  + (row + 1)
                  + " is "
                  + value
                  + ", which its column cannot hold",
              "give finite numbers, long ids in a column of their own, and times from 1678 to 2261");
    }
  }
}
