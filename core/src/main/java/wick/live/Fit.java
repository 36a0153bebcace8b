package wick.live;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bars.BarShape;
import wick.change.Roles;
import wick.data.Field;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Type;
import wick.data.WickException;
import wick.journal.Entry;
import wick.journal.Heading;
import wick.read.layout.Headers;
import wick.store.Partitioning;
import wick.store.TableDefinition;
import wick.store.TableDefinition.Typing;
import wick.store.TableForm;

/// Where a write's columns go in a table, and what the table must become to hold them.
///
/// It never fails, since the write has been acknowledged. [Admission] has refused what does not
/// fit, but another process may have changed the table since. Such a column goes beside the one of
/// its name.
///
/// @param targets for each of the write's columns, its name in the table's view; null for
///   [Write#COPY]
record Fit(TableDefinition definition, List<@Nullable String> targets) {
  /// @param table null where there is none yet
  static Fit of(@Nullable TableDefinition table, Heading write) {
    TableDefinition definition = table != null ? table : empty(write.columns().field(0).name());
    boolean isWritten = definition.typing() == Typing.WRITTEN;
    List<Field> values =
        write.columns().fields().stream()
            .skip(1)
            .filter(field -> !field.equals(Write.COPY))
            .toList();
    TableForm form = definition.form().refinedTo(write.unit());
    if (isWritten && form.symbol() == null) {
      form = withSymbol(form, values);
    }
    List<@Nullable String> targets = new ArrayList<>();
    List<String> newTags = new ArrayList<>();
    Schema view = form.view();
    for (Field field : write.columns().fields()) {
      String target =
          field.equals(Write.COPY)
              ? null
              : targets.isEmpty() && form.time() != null ? Names.TIME : place(form, field);
      if (target != null && !view.has(target)) {
        form =
            form.withStored(new Field(isFree(form, field) ? field.name() : target, field.type()));
        if (field.type() == Type.SYMBOL && !definition.declared()) {
          form = form.withMoreTags(List.of(target));
          newTags.add(target);
        }
        view = form.view();
      }
      targets.add(target);
    }
    definition = definition.withForm(form);
    if (table != null && form.stored().equals(table.form().stored())) {
      // Only a new column changes a role. So what `table set` has said stays, too.
      return new Fit(definition, targets);
    }
    if (isWritten && !(targets.contains(Names.SYM) && namesSymbol(form.symbol()))) {
      // Nothing says which of the tags tell markets apart, so bars must not mix any.
      definition =
          definition.withBy(Stream.concat(definition.by().stream(), newTags.stream()).toList());
    }
    return new Fit(
        withRoles(definition, isWritten || (form.price() == null && isBare(table))), targets);
  }

  /// The same for one write after another.
  static TableDefinition ofAll(@Nullable TableDefinition table, List<Entry> entries) {
    TableDefinition definition = table;
    for (Heading heading : entries.stream().map(Entry::heading).distinct().toList()) {
      definition = of(definition, heading).definition();
    }
    return requireNonNull(definition);
  }

  private static TableDefinition empty(String time) {
    TableForm form =
        new TableForm(
            Schema.of(new Field(time, Type.TIME)),
            TimeUnit.MILLISECONDS,
            time,
            null,
            null,
            null,
            List.of(),
            Partitioning.MONTH,
            null);
    return TableDefinition.of(form).withTyping(Typing.WRITTEN);
  }

  /// Whether it was made with no columns, which its first rows are to give.
  private static boolean isBare(@Nullable TableDefinition table) {
    return table != null && table.form().view().size() == 2;
  }

  /// The symbol is a tag that is named like one, else such a field beside a price, else any tag.
  private static TableForm withSymbol(TableForm form, List<Field> values) {
    List<String> fresh =
        values.stream().filter(field -> isFree(form, field)).map(Field::name).toList();
    List<String> tags = names(values, Type.SYMBOL).stream().filter(fresh::contains).toList();
    String symbol = role(Names.SYM, tags);
    if (symbol == null && roles(values).price() != null) {
      symbol = role(Names.SYM, names(values, Type.TEXT).stream().filter(fresh::contains).toList());
    }
    symbol = symbol == null && !tags.isEmpty() ? tags.getFirst() : symbol;
    return symbol == null ? form : form.withNewSymbol(symbol);
  }

  private static List<String> names(List<Field> fields, Type type) {
    return fields.stream().filter(field -> field.type() == type).map(Field::name).toList();
  }

  private static boolean isFree(TableForm form, Field field) {
    return !form.stored().has(field.name()) && !form.view().has(form.viewName(field.name()));
  }

  private static String place(TableForm form, Field field) {
    String name = field.name();
    for (Field each = field; !isFree(form, each); each = new Field(name, field.type())) {
      if (form.stored().has(name)
          && !name.equals(form.time())
          && canHold(form.stored().field(name).type(), field.type())) {
        break;
      }
      name += "_" + field.type().name().toLowerCase(Locale.ROOT);
    }
    return form.viewName(name);
  }

  static boolean canHold(Type stored, Type written) {
    return stored == written
        || (stored == Type.DOUBLE && written == Type.INTEGER)
        || (isText(stored) && isText(written));
  }

  private static boolean isText(Type type) {
    return type == Type.SYMBOL || type == Type.TEXT;
  }

  /// A table is of bars if it first has an open, high, low or close and no price of a tick.
  private static TableDefinition withRoles(TableDefinition definition, boolean follows) {
    if (!follows || definition.bars() != null) {
      return definition;
    }
    TableForm form = definition.form();
    Roles roles = roles(form.view().fields());
    boolean hasBarPrice =
        form.view().fields().stream()
            .anyMatch(field ->
                field.type().isNumber()
                    && Names.OHLC.contains(field.name().toLowerCase(Locale.ROOT)));
    return hasBarPrice && !roles.areOfTicks() && form.price() == null
        ? definition.withBars(BarShape.UNKNOWN)
        : definition.withForm(
            form.withRoles(
                roles.price() == null ? form.price() : roles.price(),
                roles.size() == null ? form.size() : roles.size()));
  }

  static Roles roles(List<Field> fields) {
    try {
      return Roles.of(
          new Schema(fields.stream().filter(field -> field.type().isNumber()).toList()));
    } catch (WickException _) {
      // Two columns could be the same one. A query then asks for --price.
      return new Roles(null, null, true);
    }
  }

  static @Nullable String role(String role, List<String> names) {
    try {
      return Headers.role(role, names);
    } catch (WickException _) {
      return null;
    }
  }

  private static boolean namesSymbol(@Nullable String column) {
    return column != null && role(Names.SYM, List.of(column)) != null;
  }
}
