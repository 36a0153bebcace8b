package wick.change;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import wick.data.Dictionary;
import wick.data.InOrder;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Times;
import wick.data.UsageException;
import wick.data.WickException;
import wick.data.Zone;
import wick.query.Filters;
import wick.query.Selection;
import wick.query.TableColumns;
import wick.sort.Order;
import wick.store.AsOf;
import wick.store.Edit;
import wick.store.Extent;
import wick.store.Rewriter;
import wick.store.Slice;
import wick.store.Snapshot;
import wick.store.Store;
import wick.store.StoredFile;
import wick.store.TableDefinition;
import wick.store.TableForm;
import wick.store.TableName;
import wick.store.TableScan;
import wick.store.Version;

/// The changes that bring no new rows: create, set, delete, compact and drop.
public record Upkeep(Store store, TableName name, Resources resources) {
  /// Compaction merges files with fewer rows.
  private static final int SMALL_ROWS = 1 << 19;

  /// Makes the table, which must not exist.
  ///
  /// @param columns empty for a table whose first load gives them
  public Outcome create(Schema columns, Settings settings) {
    TableDefinition plain =
        columns.size() == 0
            ? TableDefinition.of(TableForm.of(true, true))
            : Settings.inferred(columns);
    TableDefinition definition = settings.applyTo(plain);
    if (definition.form().time() != null && definition.form().symbol() == null) {
      throw new UsageException(
          "none of the columns is known as a symbol",
          "add one called sym, or name it with --symbol");
    }
    try (Edit edit = store.edit(name)) {
      if (edit.lock() != null) {
        throw new WickException(
            "there is already a table " + name,
            "change it with wick table set, or choose another name");
      }
      return Outcome.of(
          edit.commit(new Edit.Entry(Version.Action.CREATE, "", 0), definition, List.of()));
    }
  }

  /// No setting ever removes a row.
  public Outcome set(Settings settings) {
    return change((edit, table) -> {
      TableDefinition definition = settings.applyTo(table.definition());
      if (definition.equals(table.definition())) {
        return Outcome.unchanged(table);
      }
      refuseIfHeld(table, Extent.ALL);
      edit.checkRoomFor(definition.form());
      Rewriter rewriter = rewriter(edit, definition.form());
      List<StoredFile> files = rewriter.conform(table.files());
      if (definition.form().symbol() != null
          && files.stream().anyMatch(file -> file.symbols().contains(""))) {
        throw new WickException(
            "some rows of " + name + " have no " + definition.form().symbol(),
            "choose another --symbol");
      }
      if (definition.key() != null) {
        checkKey(rewriter, files, new Keys(definition.form(), definition.key()));
      }
      return Outcome.of(
          edit.commit(
              new Edit.Entry(Version.Action.SET, settings.toString(), 0), definition, files));
    });
  }

  private void checkKey(Rewriter rewriter, List<StoredFile> files, Keys keys) {
    long distinct = 0;
    try (TableScan scan = rewriter.scan();
        Rows rows =
            scan.sorted(
                List.of(Slice.of(files, Extent.ALL)),
                rewriter.form().view(),
                Order.SYM,
                Long.MAX_VALUE,
                null);
        InOrder<Integer> counts =
            InOrder.map(rows, resources.threads(), batch -> keys.apply(batch).rows())) {
      for (Integer count = counts.next(); count != null; count = counts.next()) {
        distinct += count;
      }
    }
    if (distinct < StoredFile.rows(files)) {
      throw new WickException(
          Text.count(StoredFile.rows(files) - distinct, "row")
              + " of "
              + name
              + " would share a key with an earlier row, and be lost",
          "add a column to the key, or load the rows into a new table with --key");
    }
  }

  /// Removes the selected rows.
  ///
  /// @param zone that of the selection's conditions on times
  public Outcome delete(Selection asked, Zone zone) {
    return change((edit, table) -> {
      TableColumns columns = new TableColumns(table, resources);
      Selection selection = columns.resolve(asked);
      refuseIfHeld(table, selection.extent());
      List<String> notes = columns.checkSymbols(selection.symbols());
      Removal removal =
          new Removal(
              rewriter(edit, table.form()),
              selection.extent(),
              () -> Filters.beyondExtent(selection, columns.schema(), zone));
      List<StoredFile> files = removal.apply(table.files(), columns.files(selection, zone));
      long removed = table.rows() - StoredFile.rows(files);
      Outcome outcome =
          removed == 0
              ? Outcome.unchanged(table)
              : Outcome.of(
                  edit.commit(
                      new Edit.Entry(Version.Action.DELETE, describe(selection), removed),
                      table.definition(),
                      files));
      return outcome.withNotes(notes);
    });
  }

  /// Such rows would escape the change, and appear later.
  private void refuseIfHeld(Snapshot table, Extent extent) {
    if (!Slice.of(table.held(), extent).isEmpty()) {
      throw new WickException(
          name + " has rows there that wait for a rollover",
          "force one first, with wick pipeline --rollover NAME --include-today");
    }
  }

  private static String describe(Selection selection) {
    List<String> parts = new ArrayList<>();
    if (!selection.symbols().isEmpty()) {
      parts.add(Text.some(selection.symbols()));
    }
    if (selection.from() != Long.MIN_VALUE) {
      parts.add("from " + Times.toInstant(selection.from()));
    }
    if (selection.before() != Long.MAX_VALUE) {
      parts.add("before " + Times.toInstant(selection.before()));
    }
    if (selection.session() != null) {
      parts.add("within trading hours");
    }
    selection.where().forEach(condition -> parts.add(condition.toString()));
    return parts.isEmpty() ? "every row" : String.join(" ", parts);
  }

  /// Merges each partition's small files, and those that overlap.
  ///
  /// @param all writes every file and summary again
  public Outcome compact(boolean all) {
    return change((edit, table) -> {
      Rewriter rewriter = rewriter(edit, table.form());
      List<StoredFile> files =
          all
              ? rewriter.merge(List.of(table.files()), Extent.ALL, batch -> batch)
              : rewriter.tidy(table.files(), SMALL_ROWS, null);
      if (StoredFile.without(files, table.files()).isEmpty()) {
        return Outcome.unchanged(table);
      }
      String detail = Text.count(table.files().size(), "file") + " into " + files.size();
      return Outcome.of(
          edit.commit(
              new Edit.Entry(Version.Action.COMPACT, detail, 0), table.definition(), files));
    });
  }

  public Outcome drop() {
    return change((edit, table) ->
        Outcome.of(
            edit.commit(new Edit.Entry(Version.Action.DROP, "", table.rows()), null, List.of())));
  }

  private Outcome change(BiFunction<Edit, Snapshot, Outcome> work) {
    Snapshot _ = store.read(name, AsOf.LATEST); // A misspelt name must not make a store.
    try (Edit edit = store.edit(name)) {
      return work.apply(edit, edit.lockExisting());
    }
  }

  private Rewriter rewriter(Edit edit, TableForm form) {
    return new Rewriter(edit, form, new Dictionary(), resources);
  }
}
