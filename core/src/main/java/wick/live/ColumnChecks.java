package wick.live;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.bars.BarBuilder;
import wick.bars.QuotePrices;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.Limits;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.sort.Ties;
import wick.store.TableDefinition;
import wick.store.TableDefinition.Typing;
import wick.store.TableForm;
import wick.store.TableName;

/// Checks the names and types of a write's columns against its table. Messages have the words that
/// InfluxDB's clients look for.
final class ColumnChecks {
  private static final Set<String> RESERVED =
      Set.of(
          Write.COPY.name(),
          Ties.COLUMN.name(),
          BarBuilder.KEY,
          QuotePrices.MID.name(),
          QuotePrices.SPREAD.name());

  private final Admission admission;
  private final TableName name;
  private final Rule rule;
  private final @Nullable TableDefinition table;

  /// @param table null where there is none yet
  ColumnChecks(Admission admission, Write write, @Nullable TableDefinition table) {
    this.admission = admission;
    this.name = write.table();
    this.rule = write.rule();
    this.table = table;
  }

  /// Takes out the columns that the table cannot have, with the rows that have a value there.
  void run() {
    Map<String, Type> types = new HashMap<>();
    if (table != null) {
      table.form().stored().fields().forEach(field -> types.put(field.name(), field.type()));
    }
    String time = table == null ? admission.rows().schema().field(0).name() : table.form().time();
    if (time == null) {
      admission.refuse(_ -> true, () -> name + " is a reference table, and takes no live writes");
    }
    Map<String, Integer> kept = new LinkedHashMap<>();
    for (int index = 1; index < admission.rows().schema().size(); index++) {
      Field field = admission.rows().schema().field(index);
      Column column = admission.rows().column(index);
      String misfit = field.name().equals(time) ? conflict(field, Type.TIME) : misfit(field, types);
      Integer namesake = misfit == null ? kept.get(field.name()) : null;
      if (namesake != null) {
        Type other = admission.rows().schema().field(namesake).type();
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
        admission.refuse(row -> !column.isNull(row), () -> why);
      }
    }
    admission.keepColumns(kept.values());
    checkNames();
  }

  /// Makes the first of two columns, one of integers and one of decimals, hold the values of both.
  private void joinNumbers(int first, int second) {
    Batch rows = admission.rows();
    String column = rows.schema().field(first).name();
    boolean integersFirst = rows.column(first) instanceof LongColumn;
    long[] integers = ((LongColumn) rows.column(integersFirst ? first : second)).values();
    double[] decimals = ((DoubleColumn) rows.column(integersFirst ? second : first)).values();
    ValueChecks.checkExact(admission, column, integers);
    double[] both = new double[rows.rows()];
    Arrays.setAll(
        both, row -> integers[row] == LongColumn.NULL ? decimals[row] : (double) integers[row]);
    // By its place, since a refused column of the same name may come before it.
    List<Field> fields = new ArrayList<>(rows.schema().fields());
    List<Column> columns =
        new ArrayList<>(IntStream.range(0, fields.size()).mapToObj(rows::column).toList());
    fields.set(first, new Field(column, Type.DOUBLE));
    columns.set(first, new DoubleColumn(both));
    admission.replace(new Batch(new Schema(fields), columns, rows.rows()));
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

  private void checkNames() {
    String renamed =
        table == null || table.typing() == Typing.WRITTEN
            ? null
            : renamedRole(table.form(), admission.rows().schema().fields());
    if (renamed != null) {
      admission.refuse(_ -> true, () -> renamed + " in " + name + "; write it under that name");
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
}
