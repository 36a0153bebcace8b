package wick.change;

import java.util.List;
import wick.data.Batch;
import wick.data.Conversions;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Names;
import wick.data.Resources;
import wick.data.Schema;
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
import wick.store.TableName;

/// Adds a batch of rows to a table. Every row counts, unless the table has a key.
public final class Append {
  private Append() {}

  /// The batch has `time` and `sym`, with no nulls. Its other columns keep their names.
  public static Outcome run(Store store, TableName name, Batch rows, Resources resources) {
    check(rows);
    Snapshot table = store.find(name);
    TableDefinition planned = table == null ? Settings.inferred(rows.schema()) : table.definition();
    if (planned.form().time() == null) {
      throw new UsageException(
          name + " is a reference table, and has no times", "append to another table");
    }
    TableDefinition definition = planned.widenedFor(rows.schema());
    Batch typed =
        Conversions.to(rows, definition.form().view()).filledOut(definition.form().view());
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
