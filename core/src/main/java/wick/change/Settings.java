package wick.change;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bars.BarShape;
import wick.data.Edge;
import wick.data.Field;
import wick.data.Interval;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Type;
import wick.data.UsageException;
import wick.query.TableColumns;
import wick.read.layout.Headers;
import wick.store.Partitioning;
import wick.store.TableDefinition;
import wick.store.TableForm;

/// What `table create` and `table set` are told. Whatever is null stays as it is.
///
/// @param key empty for a key of time and symbol alone
/// @param noKey takes the key away
/// @param append whether loads add the rows that the table already has
/// @param barLength makes it a table of bars, or says how long they are
public record Settings(
    @Nullable String symbol,
    @Nullable String price,
    @Nullable String size,
    @Nullable List<String> tags,
    @Nullable List<String> by,
    @Nullable Partitioning partitioning,
    @Nullable List<String> key,
    boolean noKey,
    @Nullable Boolean append,
    @Nullable Interval barLength,
    @Nullable Edge barLabel) {
  public static final Settings NONE =
      new Settings(null, null, null, null, null, null, null, false, null, null, null);

  /// The settings that are given, as in `price=ask key=id`.
  @Override
  public String toString() {
    Map<String, @Nullable Object> all = new LinkedHashMap<>();
    all.put("symbol", symbol);
    all.put("price", price);
    all.put("size", size);
    all.put("tags", tags);
    all.put("by", by);
    all.put("partition-by", partitioning);
    all.put("key", noKey ? "none" : key);
    all.put("append", append);
    all.put("input-every", barLength);
    all.put("input-label", barLabel);
    all.values().removeIf(Objects::isNull);
    return all.entrySet().stream().map(Object::toString).collect(joining(" "));
  }

  /// A table of these columns, whose roles follow from their names, as in a file's header.
  static TableDefinition inferred(Schema columns) {
    List<String> names = columns.names();
    List<String> times =
        names.stream().filter(name -> columns.field(name).type() == Type.TIME).toList();
    String time =
        times.size() < 2
            ? times.stream().findFirst().orElse(null)
            : requireNonNullElse(Headers.role(Names.TIME, times), times.getFirst());
    return inferred(columns, time, Headers.role(Names.SYM, names));
  }

  /// The same where the time and the symbol are known. The columns' types count as declared.
  public static TableDefinition inferred(
      Schema columns, @Nullable String time, @Nullable String symbol) {
    Schema stored = symbol == null ? columns : columns.with(new Field(symbol, Type.SYMBOL));
    TableForm form =
        new TableForm(
            stored,
            TimeUnit.MILLISECONDS,
            time,
            symbol,
            null,
            null,
            List.of(),
            time == null ? Partitioning.NONE : Partitioning.MONTH,
            null);
    form = form.withTags(Stream.of(Names.EXCHANGE).filter(stored::has).toList());
    TableDefinition definition =
        TableDefinition.of(form).withTyping(TableDefinition.Typing.DECLARED);
    Roles roles = Roles.of(columns);
    return !roles.areOfTicks() && columns.names().containsAll(Names.OHLC)
        ? definition.withBars(BarShape.UNKNOWN)
        : definition.withPrice(roles.price(), roles.size());
  }

  TableDefinition applyTo(TableDefinition before) {
    TableDefinition definition = symbol == null ? before : withSymbol(before, symbol);
    TableForm form = definition.form();
    if (price != null || size != null) {
      if (definition.bars() != null) {
        throw new UsageException(
            "a table of bars has no one price or size", "leave out --price and --size");
      }
      definition =
          definition.withPrice(
              price == null ? form.price() : number(form, price, "--price"),
              size == null ? form.size() : number(form, size, "--size"));
      form = definition.form();
    }
    form = partitioning == null ? form : partitioned(form, partitioning);
    form = tags == null ? form : form.withTags(labels(form, tags, "--tags"));
    definition =
        definition.withForm(form).withBy(by == null ? definition.by() : labels(form, by, "--by"));
    if (barLength != null || barLabel != null) {
      definition = withBars(definition);
    }
    if (noKey && definition.bars() != null) {
      throw new UsageException("a table of bars always has a key", "leave out --key");
    }
    definition =
        noKey
            ? definition.withKey(null)
            : key == null ? definition : definition.withKey(key(form, key));
    return append == null ? definition : definition.withAppend(append);
  }

  private static TableDefinition withSymbol(TableDefinition definition, String typed) {
    TableForm form = definition.form();
    String column =
        typed.equals(form.symbol()) ? Names.SYM : label(form, form.viewName(typed), "--symbol");
    if (column.equals(Names.SYM)) {
      return definition;
    }
    if (definition.by().contains(column)
        || column.equals(form.partitioning().column())
        || requireNonNullElse(definition.key(), List.of()).contains(column)) {
      throw new UsageException(
          "the column " + column + " is in the table's key, partitions or --by",
          "change that first");
    }
    return definition.withForm(form.withSymbol(column));
  }

  private TableDefinition withBars(TableDefinition definition) {
    for (String column : Names.OHLC) {
      String _ = number(definition.form(), column, "bars");
    }
    BarShape known = requireNonNullElse(definition.bars(), BarShape.UNKNOWN);
    return definition.withBars(
        new BarShape(
            barLength == null ? known.length() : barLength,
            requireNonNullElse(barLabel, known.label()),
            known.zone()));
  }

  static TableForm partitioned(TableForm form, Partitioning asked) {
    if (asked.isByTime() && form.time() == null) {
      throw new UsageException(
          "a reference table has no times to partition by",
          "give --partition-by a column, or none");
    }
    return form.withPartitioning(
        asked.isByColumn()
            ? new Partitioning(asked.kind(), label(form, asked.column(), "--partition-by"))
            : asked);
  }

  /// The time and the symbol are in every key, named or not.
  static List<String> key(TableForm form, List<String> typed) {
    return typed.stream()
        .map(column -> TableColumns.find(form, column, "--key"))
        .filter(column -> !column.equals(Names.TIME) && !column.equals(Names.SYM))
        .distinct()
        .toList();
  }

  static List<String> labels(TableForm form, List<String> typed, String flag) {
    return typed.stream().map(column -> label(form, column, flag)).distinct().toList();
  }

  /// A column that is to be kept as text. Prices and times would not come back as they were.
  private static String label(TableForm form, String typed, String flag) {
    String column = TableColumns.find(form, typed, flag);
    Type type = form.view().field(column).type();
    if (type == Type.TIME || type == Type.DOUBLE) {
      throw new UsageException(
          flag
              + " cannot take "
              + column
              + ", which holds "
              + (type == Type.TIME ? "times" : "decimal numbers"),
          "use a column of names or codes");
    }
    return column;
  }

  private static String number(TableForm form, String typed, String flag) {
    String column = TableColumns.find(form, typed, flag);
    if (!form.view().field(column).type().isNumber()) {
      throw new UsageException(
          flag + " cannot take " + column + ", which does not hold numbers",
          "see the columns with wick table show");
    }
    return column;
  }
}
