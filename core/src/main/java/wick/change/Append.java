package wick.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import wick.bars.BarShape;
import wick.data.Batch;
import wick.data.Conversions;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Names;
import wick.data.Resources;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Times;
import wick.data.Type;
import wick.data.UsageException;
import wick.data.WickException;
import wick.store.Edit;
import wick.store.Snapshot;
import wick.store.Stager;
import wick.store.Store;
import wick.store.StoredFile;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;

/// Adds a batch of rows to a table. Every row counts, unless the table has a key.
public final class Append {
  private Append() {}

  /// The batch has `time` and `sym`, with no nulls.
  public static Outcome run(Store store, TableName name, Batch given, Resources resources) {
    check(given);
    Snapshot table = store.find(name);
    TableDefinition planned =
        table == null ? TableDefinition.of(TableForm.of(true, true)) : table.definition();
    if (planned.form().time() == null) {
      throw new UsageException(
          name + " is a reference table, and has no times", "append to another table");
    }
    Map<String, String> names = ColumnRules.names(name, planned.form(), given.schema().names());
    Batch rows = given.as(given.schema().renamed(names));
    TableDefinition definition =
        withRoles(name, widened(planned, rows), rows.schema(), table == null || table.rows() == 0);
    Schema view = definition.form().view();
    Batch typed = Conversions.to(rows, view).filledOut(view);
    Dictionary symbols = typed.symbols(Names.SYM).dictionary();
    try (Edit edit = store.edit(name);
        Stager stager = edit.stager(definition.form(), symbols, Keys.rule(definition), resources)) {
      Stager.Lane lane = stager.lane();
      lane.add(typed);
      lane.finish();
      List<StoredFile> staged = stager.files();
      return new Intake(edit, symbols, resources, planned, definition.withForm(stager.form()), null)
          .append(staged, rows.rows());
    }
  }

  private static TableDefinition widened(TableDefinition planned, Batch rows) {
    Schema had = planned.form().view();
    List<Field> widening = new ArrayList<>();
    for (Field field : rows.schema().fields()) {
      boolean hasValues = rows.column(field.name()).nulls(rows.rows()) < rows.rows();
      if (!had.has(field.name())
          || (hasValues && !ColumnRules.keepsType(planned, had.field(field.name())))) {
        widening.add(field.type() == Type.DECIMAL ? new Field(field.name(), Type.DOUBLE) : field);
      }
    }
    return planned.widenedFor(new Schema(widening));
  }

  /// A table with no price takes its roles from the rows. One with a price needs it of them.
  private static TableDefinition withRoles(
      TableName name, TableDefinition definition, Schema columns, boolean isEmpty) {
    TableForm form = definition.form();
    TableDefinition own = Settings.inferred(form.view().project(columns.names()));
    String price = own.form().price();
    BarShape bars = own.bars();
    if (definition.bars() != null
        ? price != null
        : bars != null && !(isEmpty && form.price() == null)) {
      throw new WickException(
          name
              + " holds "
              + (bars == null ? "bars, but these are ticks" : "ticks, but these are bars"),
          "append them to another table");
    }
    if (form.price() != null
        && !columns.has(form.price())
        && (price != null || definition.key() == null)) {
      throw new WickException(
          "the rows have no column " + Text.quote(form.price()) + ", which is the price of " + name,
          "give them one, or append them to another table");
    }
    if (form.price() != null || definition.bars() != null) {
      return definition;
    }
    TableDefinition tagged = definition.withForm(form.withMoreTags(own.form().tags()));
    return bars != null ? tagged.withBars(bars) : tagged.withPrice(price, own.form().size());
  }

  private static void check(Batch rows) {
    Schema schema = rows.schema();
    if (!schema
        .fields()
        .containsAll(
            List.of(new Field(Names.TIME, Type.TIME), new Field(Names.SYM, Type.SYMBOL)))) {
      throw new UsageException(
          "the rows need a time called time and a symbol called sym", "add those columns");
    }
    for (int row = 0; row < rows.rows(); row++) {
      long time = rows.longs(Names.TIME)[row];
      if (time < Times.MIN || time > Times.MAX || rows.column(Names.SYM).isNull(row)) {
        throw new WickException(
            "row " + (row + 1) + " needs a symbol, and a time from 1678 to 2261",
            "correct the row");
      }
    }
  }
}
