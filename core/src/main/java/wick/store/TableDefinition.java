package wick.store;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bars.BarShape;
import wick.data.Field;
import wick.data.Names;
import wick.data.Schema;

/// What a table is, apart from its rows.
///
/// @param by the columns that keep views of one symbol apart, and so that bars are grouped by
/// @param key null for none; else the columns that, with time, symbol and tags, identify a row
/// @param append whether rows that the table already has are added again
/// @param holds whether live writes wait for a rollover
/// @param bars null for a table of ticks
public record TableDefinition(
    TableForm form,
    List<String> by,
    @Nullable List<String> key,
    boolean append,
    Typing typing,
    boolean holds,
    @Nullable BarShape bars) {

  /// Where the columns' types and roles come from.
  public enum Typing {
    /// From files. Integers widen to hold later values.
    LOADED,
    /// They were given, and never widen.
    DECLARED,
    /// From live writes alone. The first value fixes a type, and roles follow the columns' names.
    WRITTEN
  }

  public static TableDefinition of(TableForm form) {
    return new TableDefinition(form, List.of(Names.SYM), null, false, Typing.LOADED, false, null);
  }

  public TableDefinition withForm(TableForm other) {
    return new TableDefinition(other, by, key, append, typing, holds, bars);
  }

  /// With room for some columns of the view. One that has a role, or was declared, keeps its type.
  public TableDefinition widenedFor(Schema columns) {
    TableForm wider = form;
    Schema had = form.view();
    for (Field field : columns.fields()) {
      if (!had.has(field.name())) {
        wider = wider.withColumn(field);
      } else if (!form.hasRole(field.name()) && !declared()) {
        wider =
            wider.withColumn(
                new Field(field.name(), had.field(field.name()).type().widen(field.type())));
      }
    }
    return withForm(wider);
  }

  /// With room for the columns and the times of files of another form.
  public TableDefinition widenedFor(TableForm other) {
    List<Field> columns =
        other.stored().fields().stream()
            .map(field -> new Field(form.viewName(field.name()), field.type()))
            .toList();
    return withForm(form.refinedTo(other.timeUnit())).widenedFor(new Schema(columns));
  }

  /// The columns also become tags, as does the symbol one of them.
  public TableDefinition withBy(List<String> columns) {
    List<String> all = Stream.concat(columns.stream(), Stream.of(Names.SYM)).distinct().toList();
    return new TableDefinition(form.withMoreTags(all), all, key, append, typing, holds, bars);
  }

  public TableDefinition withKey(@Nullable List<String> columns) {
    return new TableDefinition(form, by, columns, append, typing, holds, bars);
  }

  public TableDefinition withAppend(boolean keepsRepeats) {
    return new TableDefinition(form, by, key, keepsRepeats, typing, holds, bars);
  }

  public boolean declared() {
    return typing == Typing.DECLARED;
  }

  public TableDefinition withTyping(Typing other) {
    return new TableDefinition(form, by, key, append, other, holds, bars);
  }

  public TableDefinition withHolds(boolean waits) {
    return new TableDefinition(form, by, key, append, typing, waits, bars);
  }

  /// With roles that are no longer left to live writes. Both columns become decimal numbers, except
  /// for a size that was declared.
  public TableDefinition withPrice(@Nullable String price, @Nullable String size) {
    return declared()
        ? withForm(form.withPrice(price, null).withRoles(price, size))
        : withForm(form.withPrice(price, size)).withTyping(Typing.LOADED);
  }

  /// A table of bars has a key, and no price of its own.
  public TableDefinition withBars(BarShape shape) {
    return new TableDefinition(
        form.withPrice(null, null),
        by,
        requireNonNullElse(key, List.of()),
        append,
        typing,
        holds,
        shape);
  }
}
