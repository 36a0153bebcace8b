package wick.live;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import wick.change.Settings;
import wick.data.Field;
import wick.data.Schema;
import wick.data.Text;
import wick.data.WickException;
import wick.store.Partitioning;
import wick.store.Snapshot;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;

/// A table as a configuration gives it.
///
/// @param holds whether its live writes wait for a rollover
record Declaration(Schema columns, String time, @Nullable String symbol, boolean holds) {
  private static final String REMEDY =
      "declare the table as it is stored, which wick table show prints, or give it another name";

  /// A table that exists keeps its settings, and any columns that are no longer declared.
  TableDefinition appliedTo(TableName name, @Nullable Snapshot table) {
    TableDefinition own = Settings.inferred(columns, time, symbol).withHolds(holds);
    if (table == null) {
      return own.withForm(own.form().withPartitioning(Partitioning.parse("date")));
    }
    TableForm form = table.form();
    if (!time.equals(form.time()) || !Objects.equals(symbol, form.symbol())) {
      throw new WickException(
          Text.format(
              "%s is stored with the time %s and the symbol %s, but declared with %s and %s",
              name,
              requireNonNullElse(form.time(), "none"),
              requireNonNullElse(form.symbol(), "none"),
              time,
              requireNonNullElse(symbol, "none")),
          REMEDY);
    }
    String renamed = ColumnChecks.renamedRole(form, columns.fields());
    if (renamed != null) {
      throw new WickException(renamed, REMEDY);
    }
    for (Field field : own.form().stored().fields()) {
      if (!form.stored().has(field.name())) {
        form = form.withStored(field);
      } else if (!Fit.canHold(form.stored().field(field.name()).type(), field.type())) {
        throw new WickException(
            Text.format(
                "the column %s of %s is stored as %s, but declared as %s",
                field.name(),
                name,
                ColumnChecks.typeName(form.stored().field(field.name()).type()),
                ColumnChecks.typeName(field.type())),
            REMEDY);
      }
    }
    return table.definition().withForm(form).withHolds(holds);
  }
}
