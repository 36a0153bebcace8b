package wick.live;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.bars.BarBuilder;
import wick.bars.QuotePrices;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Conversions;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.Limits;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Times;
import wick.data.TooLargeException;
import wick.data.Type;
import wick.data.WickException;
import wick.sort.Ties;
import wick.store.Partitioning;
import wick.store.TableDefinition;
import wick.store.TableDefinition.Typing;
import wick.store.TableForm;
import wick.store.TableName;

/// Checks one write against its table, and leaves out the rows that do not fit. Messages have the
/// words that InfluxDB's clients look for.
final class Admission {

  private static final Set<String> RESERVED =
      Set.of(
          Write.COPY.name(),
          Ties.COLUMN.name(),
          BarBuilder.KEY,
          QuotePrices.MID.name(),
          QuotePrices.SPREAD.name());

  private final TableName name;
  private final @Nullable TableDefinition table;
  private final Rule rule;
  private Batch rows;
  private boolean @Nullable [] refused;
  private @Nullable String reason;

  /// @param table null where there is none yet
  Admission(Write write, @Nullable TableDefinition table) {
    this.name = write.table();
    this.table = table;
    this.rule = write.rule();
    this.rows = write.rows();
  }

  /// Gives rows with no time this one. They cannot be repeats, as a resend would get another.
  void stamp(long time) {
    int count = rows.rows();
    if (rows.column(0).nulls(count) == 0) {
      return;
    }
    long[] times = Arrays.copyOf(((LongColumn) rows.column(0)).values(), count);
    boolean hasCopies = rows.schema().has(Write.COPY.name());
    long[] copies =
        hasCopies ? Arrays.copyOf(rows.longs(Write.COPY.name()), count) : new long[count];
    for (int row = 0; row < count; row++) {
      if (times[row] == LongColumn.NULL) {
        times[row] = time;
        copies[row] = Integer.MAX_VALUE;
      }
    }
    rows =
        rows.with(rows.schema().field(0), new LongColumn(times))
            .with(Write.COPY, new LongColumn(copies));
  }

  void checkTimes(long oldest) {
    long[] times = ((LongColumn) rows.column(0)).values();
    if (!areWithin(times, rows.rows(), Math.max(oldest, Times.MIN))) {
      refuse(
          row -> times[row] < Times.MIN || times[row] > Times.MAX,
          () -> "a time is not from 1678 to 2261");
      refuse(row -> times[row] < oldest, () -> "points beyond retention policy");
    }
  }

  private static boolean areWithin(long[] times, int count, long least) {
    boolean within = true;
    for (int row = 0; row < count; row++) {
      within &= times[row] >= least && times[row] <= Times.MAX;
    }
    return within;
  }

  /// Takes out the columns that the table cannot have, with the rows that have a value there.
  void checkColumns() {
    Map<String, Type> types = new HashMap<>();
    if (table != null) {
      table.form().stored().fields().forEach(field -> types.put(field.name(), field.type()));
    }
    String time = table == null ? rows.schema().field(0).name() : table.form().time();
    if (time == null) {
      refuse(_ -> true, () -> name + " is a reference table, and takes no live writes");
    }
    Map<String, Integer> kept = new LinkedHashMap<>();
    for (int index = 1; index < rows.schema().size(); index++) {
      Field field = rows.schema().field(index);
      Column column = rows.column(index);
      String misfit = field.name().equals(time) ? conflict(field, Type.TIME) : misfit(field, types);
      Integer namesake = misfit == null ? kept.get(field.name()) : null;
      if (namesake != null) {
        Type other = rows.schema().field(namesake).type();
        if (other != field.type() && other.isNumber()) {
          joinNumbers(namesake, index);
          continue;
        }
        misfit = conflict(field, other);
      }
      if (misfit == null) {
        kept.put(field.name(), index);
        types.putIfAbsent(field.name(), field.type());
      } else {
        String why = misfit;
        refuse(row -> !column.isNull(row), () -> why);
      }
    }
    keepColumns(kept.values());
    checkNames();
  }

  /// Makes the first of two columns, one of integers and one of decimals, hold the values of both.
  private void joinNumbers(int first, int second) {
    String column = rows.schema().field(first).name();
    boolean integersFirst = rows.column(first) instanceof LongColumn;
    long[] integers = ((LongColumn) rows.column(integersFirst ? first : second)).values();
    double[] decimals = ((DoubleColumn) rows.column(integersFirst ? second : first)).values();
    checkExact(column, integers);
    double[] both = new double[rows.rows()];
    Arrays.setAll(
        both, row -> integers[row] == LongColumn.NULL ? decimals[row] : (double) integers[row]);
    // By its place, since a refused column of the same name may come before it.
    List<Field> fields = new ArrayList<>(rows.schema().fields());
    List<Column> columns =
        new ArrayList<>(IntStream.range(0, fields.size()).mapToObj(rows::column).toList());
    fields.set(first, new Field(column, Type.DOUBLE));
    columns.set(first, new DoubleColumn(both));
    rows = new Batch(new Schema(fields), columns, rows.rows());
  }

  private @Nullable String misfit(Field field, Map<String, Type> types) {
    Type stored = types.get(field.name());
    if (stored != null) {
      // As in InfluxDB, the first write fixes a field's type.
      boolean isFixed =
          rule == Rule.POINTS
              && stored.isNumber()
              && (table == null || table.typing() == Typing.WRITTEN);
      return (isFixed ? stored == field.type() : Fit.canHold(stored, field.type()))
          ? null
          : conflict(field, stored);
    }
    if (RESERVED.contains(field.name()) && (rule != Rule.FILE || !field.equals(Write.COPY))) {
      return "the name " + Text.quote(field.name()) + " is kept for Wick's own use";
    }
    if (field.name().length() > Limits.NAME_CHARACTERS) {
      return Text.format(
          "the name %s has over %,d characters", Text.quote(field.name()), Limits.NAME_CHARACTERS);
    }
    return types.size() >= Limits.COLUMNS
        ? Text.format("%s would have over %,d columns", name, Limits.COLUMNS)
        : null;
  }

  private String conflict(Field field, Type stored) {
    return Text.format(
        "field type conflict: input field %s on measurement %s is type %s, already exists as type %s",
        Text.quote(field.name()),
        Text.quote(name.name()),
        typeName(field.type()),
        typeName(stored));
  }

  static String typeName(Type type) {
    return switch (type) {
      case DOUBLE, DECIMAL -> "float";
      case TEXT -> "string";
      case SYMBOL -> "tag";
      case INTEGER, BOOLEAN, TIME -> type.name().toLowerCase(Locale.ROOT);
    };
  }

  private void keepColumns(Collection<Integer> values) {
    List<Field> fields = new ArrayList<>(List.of(rows.schema().field(0)));
    List<Column> columns = new ArrayList<>(List.of(rows.column(0)));
    for (int index : values) {
      fields.add(rows.schema().field(index));
      columns.add(rows.column(index));
    }
    rows = new Batch(new Schema(fields), columns, rows.rows());
  }

  private void checkNames() {
    String renamed =
        table == null || table.typing() == Typing.WRITTEN
            ? null
            : renamedRole(table.form(), rows.schema().fields());
    if (renamed != null) {
      refuse(_ -> true, () -> renamed + " in " + name + "; write it under that name");
    }
  }

  /// Says how some columns call the table's symbol, price or size something else, or null.
  static @Nullable String renamedRole(TableForm form, List<Field> written) {
    List<Field> fresh = written.stream().filter(field -> !form.stored().has(field.name())).toList();
    if (fresh.isEmpty()) {
      return null;
    }
    Map<String, @Nullable String> stored = new LinkedHashMap<>();
    stored.put(Names.SYM, form.symbol());
    stored.put(Names.PRICE, form.price());
    stored.put(Names.SIZE, form.size());
    for (Map.Entry<String, @Nullable String> role : stored.entrySet()) {
      String own = role.getValue();
      if (own != null && written.stream().noneMatch(field -> field.name().equals(own))) {
        for (Field field : fresh) {
          if (hasSameRole(role.getKey(), own, field.name())) {
            return Text.format(
                "the column %s is called %s", Text.quote(field.name()), Text.quote(own));
          }
        }
      }
    }
    return null;
  }

  private static boolean hasSameRole(String role, String own, String other) {
    return own.equalsIgnoreCase(other)
        || (Fit.role(role, List.of(other)) != null
            && (role.equals(Names.SYM) || Fit.role(role, List.of(own)) != null));
  }

  /// @param fit that of the rows' present columns
  /// @param partitions each symbol's, where they go by a column; new symbols are added
  void checkValues(Fit fit, Map<String, String> partitions) {
    TableDefinition definition = fit.definition();
    TableForm form = definition.form();
    if ((long) rows.rows() * form.stored().size() > Write.MOST_VALUES) {
      throw new TooLargeException(
          Text.format(
              "%,d rows for the %,d columns of %s are over the %,d values that one write may have",
              rows.rows(), form.stored().size(), name, Write.MOST_VALUES));
    }
    for (int index = 1; index < rows.schema().size(); index++) {
      String target = fit.targets().get(index);
      if (target != null
          && rows.schema().field(index).type() == Type.INTEGER
          && isReadAsDouble(form, target)) {
        checkExact(target, ((LongColumn) rows.column(index)).values());
      }
    }
    for (String key : requireNonNullElse(definition.key(), List.<String>of())) {
      Column column = column(fit, key);
      refuse(
          row -> column == null || column.isNull(row),
          () -> "a row has no " + key + ", which is part of the key of " + name);
    }
    if (form.partitioning().isByColumn()) {
      checkPartitions(
          form.partitioning(),
          column(fit, Names.SYM),
          column(fit, form.partitioning().column()),
          partitions);
    }
  }

  private static boolean isReadAsDouble(TableForm form, String column) {
    return column.equals(form.price())
        || column.equals(form.size())
        || form.stored().field(requireNonNull(form.storedName(column))).type() == Type.DOUBLE;
  }

  private void checkExact(String column, long[] integers) {
    if (!Conversions.fitDoubles(integers, rows.rows())) {
      refuse(
          row -> !Conversions.fitsDouble(integers[row]),
          () -> "the " + column + " of a row is over 2^53, and would be rounded");
    }
  }

  private @Nullable Column column(Fit fit, String target) {
    int index = fit.targets().indexOf(target);
    return index < 0 ? null : rows.column(index);
  }

  private void checkPartitions(
      Partitioning partitioning,
      @Nullable Column symbols,
      @Nullable Column values,
      Map<String, String> partitions) {
    // A write that is refused must bind no symbol.
    Map<String, String> own = new HashMap<>();
    for (int row = 0; row < rows.rows(); row++) {
      try {
        if (refused == null || !refused[row]) {
          String symbol = text(symbols, row);
          own.computeIfAbsent(symbol, partitions::get);
          partitioning.check(own, symbol, text(values, row));
        }
      } catch (WickException e) {
        refuse(row, e::problem);
      }
    }
    own.forEach((symbol, partition) -> partitioning.check(partitions, symbol, partition));
  }

  private static String text(@Nullable Column column, int row) {
    return Objects.toString(column == null ? null : column.get(row), "");
  }

  private void refuse(IntPredicate test, Supplier<String> why) {
    for (int row = 0; row < rows.rows(); row++) {
      if (test.test(row)) {
        refuse(row, why);
      }
    }
  }

  private void refuse(int row, Supplier<String> why) {
    reason = reason == null ? why.get() : reason;
    if (rule != Rule.POINTS) {
      throw new WickException(
          reason, "correct row " + (row + 1) + " of the write, of which nothing was stored");
    }
    refused = refused == null ? new boolean[rows.rows()] : refused;
    refused[row] = true;
  }

  /// The rows that have passed so far. A new column that only the others had is left out.
  Batch admitted() {
    if (refused != null) {
      rows = rows.without(refused);
      refused = null;
      keepColumns(
          IntStream.range(1, rows.schema().size())
              .filter(index -> rows.column(index).nulls(rows.rows()) < rows.rows())
              .boxed()
              .toList());
    }
    return rows;
  }

  /// Why the first row was refused, or null if none was.
  @Nullable String reason() {
    return reason;
  }
}
