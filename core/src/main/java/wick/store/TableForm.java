package wick.store;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Field;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Type;

/// All that decides what a table's files look like. When it changes, they are all written anew.
///
/// Files keep each column's own name. Queries see a [#view] in which the time and the symbol are
/// `time` and `sym`. The price, size, tags and partition column are named as in the view.
///
/// @param stored the columns of the files
/// @param timeUnit the coarsest in which every time is whole
/// @param time the stored column; null in a reference table, whose rows all have the time 0
/// @param symbol the stored column; null where all rows have the empty symbol
/// @param price what bars are made of by default, and summaries always
/// @param tags the columns besides the symbol that tell one series from another
/// @param layout the vendor layout of all rows in files with no `layout` column, if they have just
///   one. It fills that column when it is added, and is no part of what files look like.
public record TableForm(
    Schema stored,
    TimeUnit timeUnit,
    @Nullable String time,
    @Nullable String symbol,
    @Nullable String price,
    @Nullable String size,
    List<String> tags,
    Partitioning partitioning,
    @Nullable String layout) {
  /// Goes before a stored column called `time` or `sym` that has another role.
  private static final String DISPLACED = "other_";

  /// A table with no columns but the time and the symbol, where it has those.
  public static TableForm of(boolean timed, boolean symbolic) {
    Schema stored = Schema.of();
    stored = timed ? stored.with(new Field(Names.TIME, Type.TIME)) : stored;
    stored = symbolic ? stored.with(new Field(Names.SYM, Type.SYMBOL)) : stored;
    return new TableForm(
        stored,
        TimeUnit.MILLISECONDS,
        timed ? Names.TIME : null,
        symbolic ? Names.SYM : null,
        null,
        null,
        List.of(),
        timed ? Partitioning.MONTH : Partitioning.NONE,
        null);
  }

  /// `time`, `sym`, and then the other columns.
  public Schema view() {
    List<Field> fields =
        new ArrayList<>(
            List.of(new Field(Names.TIME, Type.TIME), new Field(Names.SYM, Type.SYMBOL)));
    for (Field field : stored.fields()) {
      if (!field.name().equals(time) && !field.name().equals(symbol)) {
        fields.add(new Field(viewName(field.name()), field.type()));
      }
    }
    return new Schema(fields);
  }

  /// The [#view], less a time or a symbol that the table does not have.
  public Schema shown() {
    return new Schema(
        view().fields().stream().filter(field -> storedName(field.name()) != null).toList());
  }

  public String viewName(String storedName) {
    if (storedName.equals(time) || storedName.equals(symbol)) {
      return storedName.equals(time) ? Names.TIME : Names.SYM;
    }
    return storedName.equals(Names.TIME) || storedName.equals(Names.SYM)
        ? DISPLACED + storedName
        : storedName;
  }

  /// Null for a time or a symbol that the table does not have.
  public @Nullable String storedName(String viewName) {
    if (viewName.equals(Names.TIME) || viewName.equals(Names.SYM)) {
      return viewName.equals(Names.TIME) ? time : symbol;
    }
    return viewName.startsWith(DISPLACED) && !stored.has(viewName)
        ? viewName.substring(DISPLACED.length())
        : viewName;
  }

  /// A batch of the view, as the files have it.
  Batch toStored(Batch rows) {
    return new Batch(
        stored,
        stored.names().stream().map(name -> rows.column(viewName(name))).toList(),
        rows.rows());
  }

  /// With one more column in the files, under the name that it has there.
  public TableForm withStored(Field field) {
    return new TableForm(
        stored.with(field), timeUnit, time, symbol, price, size, tags, partitioning, layout);
  }

  /// With a column of the view added, or given another type.
  public TableForm withColumn(Field field) {
    String name = view().has(field.name()) ? storedName(field.name()) : field.name();
    return name == null ? this : withStored(new Field(name, field.type()));
  }

  /// Whether a column of the view is the time, the symbol, the price, the size or a tag.
  public boolean hasRole(String column) {
    return column.equals(Names.TIME)
        || column.equals(Names.SYM)
        || column.equals(price)
        || column.equals(size)
        || tags.contains(column);
  }

  public TableForm refinedTo(TimeUnit unit) {
    return unit.compareTo(timeUnit) >= 0
        ? this
        : new TableForm(stored, unit, time, symbol, price, size, tags, partitioning, layout);
  }

  /// With another column of the view as the symbol.
  public TableForm withSymbol(String column) {
    List<String> others = tags.stream().filter(tag -> !tag.equals(column)).toList();
    TableForm typed = withColumn(new Field(column, Type.SYMBOL));
    return new TableForm(
        typed.stored,
        timeUnit,
        time,
        storedName(column),
        price,
        size,
        others,
        partitioning,
        layout);
  }

  /// For a table that has no symbol, with a new column as that.
  public TableForm withNewSymbol(String column) {
    return new TableForm(
        stored.with(new Field(column, Type.SYMBOL)),
        timeUnit,
        time,
        column,
        price,
        size,
        tags,
        partitioning,
        layout);
  }

  public TableForm withPrice(@Nullable String newPrice, @Nullable String newSize) {
    TableForm typed = this;
    for (String column : Stream.of(newPrice, newSize).filter(Objects::nonNull).toList()) {
      typed = typed.withColumn(new Field(column, Type.DOUBLE));
    }
    return typed.withRoles(newPrice, newSize);
  }

  /// The same, for columns of numbers that keep their types.
  public TableForm withRoles(@Nullable String newPrice, @Nullable String newSize) {
    return new TableForm(
        stored, timeUnit, time, symbol, newPrice, newSize, tags, partitioning, layout);
  }

  /// With these tags, and the partition column.
  public TableForm withTags(List<String> columns) {
    Set<String> all = new LinkedHashSet<>(columns);
    if (partitioning.isByColumn()) {
      all.add(partitioning.column());
    }
    all.remove(Names.SYM);
    TableForm typed = this;
    for (String tag : all) {
      typed = typed.withColumn(new Field(tag, Type.SYMBOL));
    }
    return new TableForm(
        typed.stored, timeUnit, time, symbol, price, size, List.copyOf(all), partitioning, layout);
  }

  public TableForm withMoreTags(List<String> columns) {
    return withTags(Stream.concat(tags.stream(), columns.stream()).toList());
  }

  public TableForm withPartitioning(Partitioning other) {
    return new TableForm(stored, timeUnit, time, symbol, price, size, tags, other, layout)
        .withTags(tags);
  }

  /// After rows of a layout, or of several if that is null, have joined those that the table has.
  public TableForm joinedBy(@Nullable String other, boolean hasRows) {
    String common =
        stored.has(Names.LAYOUT) || (hasRows && Objects.equals(layout, other))
            ? layout
            : hasRows ? null : other;
    return new TableForm(stored, timeUnit, time, symbol, price, size, tags, partitioning, common);
  }

  /// `sym` and then the tags.
  public List<String> series() {
    return Stream.concat(Stream.of(Names.SYM), tags.stream()).toList();
  }
}
