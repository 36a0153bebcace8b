package wick.change;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bars.BarShape;
import wick.data.Field;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.WickException;
import wick.query.FileColumns;
import wick.query.Views;
import wick.read.Source;
import wick.read.layout.Kind;
import wick.read.layout.Reading;
import wick.store.Partitioning;
import wick.store.Snapshot;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;

/// Fits files to a table: which column is which, and what the table must become to hold them.
final class Fitting {
  private final TableName name;
  private final @Nullable Snapshot table;
  private final Source source;
  private final FileColumns files;
  private final LoadOptions options;
  private final TableDefinition planned;

  /// The name in the table's view of each of the files' columns.
  private final Map<String, String> names;

  private final List<String> by;

  /// Refuses what does not belong in the table, and has `source` read columns as the table has
  /// them.
  Fitting(TableName name, @Nullable Snapshot table, Source source, LoadOptions options) {
    this.name = name;
    this.table = table;
    this.source = source;
    this.files = new FileColumns(source, false);
    this.options = options;
    files.refuseMixedKinds();
    this.planned =
        table == null
            ? TableDefinition.of(TableForm.of(isTimed(), isTimed() || hasSymbols()))
            : table.definition();
    checkTimesAndSymbols();
    this.by = files.findGroups(options.by());
    checkStoredRowsCanBeGrouped();
    for (String column : planned.by()) {
      if (column.equals(Names.FILE) || column.equals(Names.LAYOUT)) {
        String _ = files.find(column, "--by"); // These are read only when asked for.
      }
    }
    this.names = ColumnRules.names(name, planned.form(), source.schema().names());
    TableDefinition definition = definition(false);
    if (definition.key() != null && options.mode() == LoadOptions.Mode.APPEND) {
      throw new UsageException(
          "--append cannot keep every row, since " + name + " has a key",
          "leave out --append, or keep series apart with --by");
    }
    names.forEach((column, inTable) ->
        readAs(
            column, definition.form().view().field(inTable), definition.form().hasRole(inTable)));
    if (files.holdsBars() && source.schema().has(Names.COUNT)) {
      source.require(Names.COUNT, Type.INTEGER);
    }
  }

  private void readAs(String column, Field inTable, boolean hasRole) {
    Schema had = planned.form().view();
    if (hasRole) {
      source.require(column, inTable.type());
    } else if (had.has(inTable.name())) {
      Field stored = had.field(inTable.name());
      if (stored.type() == Type.TIME && source.schema().field(column).type() != Type.TIME) {
        throw new WickException(
            "the column " + stored.name() + " of " + name + " holds times, but the files' does not",
            "leave it out or rename it with --input-columns");
      } else if (ColumnRules.keepsType(planned, stored)) {
        source.keep(column, stored.type());
      } else {
        source.widen(column, stored.type());
      }
    }
  }

  /// The layout that all the files have, or null.
  @Nullable String layout() {
    Set<String> layouts = source.readings().stream().map(Reading::layout).collect(toSet());
    return layouts.size() == 1 ? layouts.iterator().next() : null;
  }

  /// Stored rows with no value there would not be known when their file came again.
  private void checkStoredRowsCanBeGrouped() {
    for (String column : by) {
      boolean unknown =
          column.equals(Names.FILE)
              || (column.equals(Names.LAYOUT) && planned.form().layout() == null);
      if (unknown && table != null && table.rows() > 0 && !planned.form().view().has(column)) {
        throw new WickException(
            "the table " + name + " does not know the " + column + " of the rows that it has",
            StoredViews.BY_A_NEW_COLUMN);
      }
    }
  }

  private boolean isTimed() {
    return options.stampTime() || source.readings().stream().anyMatch(Reading::isTimed);
  }

  private boolean hasSymbols() {
    return source.readings().stream().anyMatch(Reading::hasOwnSymbol);
  }

  private void checkTimesAndSymbols() {
    TableForm form = planned.form();
    for (Reading reading : source.readings()) {
      boolean timed = reading.isTimed() || options.stampTime();
      if (timed && form.time() == null) {
        throw refusal(
            reading,
            "its rows have times, but " + name + " is a reference table, with none",
            "load it into another table");
      }
      if (!timed && form.time() != null) {
        throw refusal(
            reading,
            "none of its columns is known as a time",
            "name them in order with --input-columns, or give its rows the present time with --stamp-time");
      }
      if (!timed && reading.hasOwnSymbol() != (form.symbol() != null)) {
        throw refusal(
            reading,
            "it has "
                + (reading.hasOwnSymbol() ? "a" : "no")
                + " symbol column, unlike the other rows of "
                + name,
            "load it into another table");
      }
    }
  }

  /// The table's definition before the load, or that of an empty table.
  TableDefinition planned() {
    return planned;
  }

  /// What keeps views apart, as the files name it.
  List<String> byInFiles() {
    List<String> inTable = definition(false).by();
    return names.keySet().stream().filter(column -> inTable.contains(names.get(column))).toList();
  }

  String renamed(String column) {
    return names.getOrDefault(column, column);
  }

  /// Columns of the files under the names that the table has for them.
  Schema renamed(Schema columns) {
    return columns.renamed(names);
  }

  /// The table's definition with room for the files' columns, as the scan has them by now.
  ///
  /// @param tradesSeen whether any row has had a `price`
  TableDefinition definition(boolean tradesSeen) {
    TableForm form = planned.widenedFor(renamed(source.schema())).form();
    Schema had = planned.form().view();
    List<String> markets =
        Views.MARKET_COLUMNS.stream()
            .filter(form.view()::has)
            .filter(column -> !had.has(column))
            .toList();
    TableDefinition definition = planned.withForm(withPartitioning(form.withMoreTags(markets)));
    if (!by.isEmpty()) {
      List<String> asked =
          Settings.labels(definition.form(), by.stream().map(this::renamed).toList(), "--by");
      definition = definition.withBy(Stream.concat(asked.stream(), planned.by().stream()).toList());
    }
    return withKey(
        files.holdsBars() && isTimed()
            ? withBars(definition)
            : withPrice(definition, new FileColumns(source, tradesSeen)));
  }

  private TableForm withPartitioning(TableForm form) {
    Partitioning asked = options.partitioning();
    if (asked == null) {
      return form;
    }
    TableForm partitioned = Settings.partitioned(form, asked);
    if (table != null && !partitioned.partitioning().equals(form.partitioning())) {
      throw new UsageException(
          name + " is partitioned by " + form.partitioning(),
          "leave out --partition-by, or change it with wick table set");
    }
    return partitioned;
  }

  private TableDefinition withKey(TableDefinition definition) {
    List<String> asked = options.key();
    List<String> key = asked == null ? definition.key() : Settings.key(definition.form(), asked);
    if (table != null
        && asked != null
        && (planned.key() == null || !Set.copyOf(planned.key()).equals(Set.copyOf(key)))) {
      throw new UsageException(
          name + " has " + (planned.key() == null ? "no key" : "another key"),
          "leave out --key, or change it with wick table set");
    }
    for (String column : requireNonNullElse(key, List.<String>of())) {
      requireInEveryFile(column, "is part of the key of " + name);
    }
    return definition.withKey(key);
  }

  private TableDefinition withPrice(TableDefinition definition, FileColumns columns) {
    if (definition.bars() != null) {
      throw refusal(
          source.readings().getFirst(),
          "it holds ticks, but " + name + " holds bars",
          "load it into another table");
    }
    TableForm form = definition.form();
    // With a key, a file that has no price at all corrects other columns.
    boolean corrects =
        definition.key() != null
            && source.readings().stream().allMatch(reading -> reading.kind() == Kind.OTHER);
    if (form.price() != null && !corrects) {
      requireInEveryFile(form.price(), "is the price of " + name);
    }
    String usual = columns.defaultPrice();
    String price =
        form.price() == null && columns.alwaysHas(usual) ? names.get(usual) : form.price();
    // A size that the table already had, and did not use, stays unused.
    String size = columns.sizeFor(usual);
    boolean adopts =
        form.size() == null
            && size != null
            && (form.price() == null || !planned.form().view().has(size));
    return definition.withPrice(price, adopts ? names.get(size) : form.size());
  }

  private TableDefinition withBars(TableDefinition definition) {
    BarShape shape = definition.bars();
    if (shape == null && table != null && (table.rows() > 0 || table.form().price() != null)) {
      throw refusal(
          source.readings().getFirst(),
          "it holds bars, but " + name + " holds ticks",
          "load it into another table");
    }
    return definition.withBars(BarShapes.common(name, shape, files));
  }

  private void requireInEveryFile(String inTable, String why) {
    for (Reading reading : source.readings()) {
      if (reading.columns().stream()
          .noneMatch(origin -> inTable.equals(names.get(origin.name())))) {
        throw refusal(
            reading,
            "it has no column " + Text.quote(inTable) + ", which " + why,
            "name its columns with --input-columns, or load it into another table");
      }
    }
  }

  List<String> notes() {
    if (options.stampTime() && source.readings().stream().allMatch(Reading::isTimed)) {
      return List.of("The rows have times of their own, so --stamp-time changed nothing.");
    }
    return table == null && !isTimed()
        ? List.of(
            "No column is known as a time, so "
                + name
                + " is a reference table. For ticks, use --input-columns or --stamp-time.")
        : List.of();
  }

  private static WickException refusal(Reading reading, String problem, String remedy) {
    return new WickException(problem, remedy).at(reading.input().name());
  }
}
