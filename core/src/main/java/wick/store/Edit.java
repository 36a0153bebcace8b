package wick.store;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Resources;
import wick.data.Times;
import wick.data.WickException;

/// One change to one table, which happens whole at [#commit], or not at all. For one thread.
///
/// New rows are staged first, beside other writers. Only from [#lock] on do those wait.
public final class Edit implements AutoCloseable {
  private final Store store;
  private final TableName name;
  private @Nullable Workspace workspace;
  private @Nullable Closeable lock;
  private @Nullable Snapshot before;

  Edit(Store store, TableName name) {
    this.store = store;
    this.name = name;
  }

  public TableName name() {
    return name;
  }

  /// Starts to write files of a form.
  ///
  /// @param rule is applied to the sorted rows of each file, and leaves at least one
  public Stager stager(
      TableForm form, Dictionary symbols, UnaryOperator<Batch> rule, Resources resources) {
    return new Stager(store, workspace(), form, symbols, rule, resources);
  }

  /// The same for rows that are few enough to hold at once.
  public Scribe scribe(TableForm form, Dictionary symbols) {
    return new Scribe(store, this::workspace, form, symbols);
  }

  private Workspace workspace() {
    try {
      workspace = workspace == null ? new Workspace(store) : workspace;
      return workspace;
    } catch (IOException e) {
      throw store.folder().cannotWrite(e);
    }
  }

  void discard(List<StoredFile> files) {
    try {
      for (StoredFile file : files) {
        if (workspace != null) {
          workspace.discard(file);
        }
      }
    } catch (IOException e) {
      throw store.folder().cannotWrite(e);
    }
  }

  /// Waits for the table's other writers, and gives the table as they left it. Null if there is
  /// none.
  public @Nullable Snapshot lock() {
    try {
      lock = store.locks().take(Store.lockName(name));
    } catch (IOException e) {
      throw store.folder().cannotWrite(e);
    }
    before = store.find(name);
    return before;
  }

  /// The same for a table that must exist.
  public Snapshot lockExisting() {
    Snapshot table = lock();
    if (table == null) {
      throw store.noSuchTable(name);
    }
    return table;
  }

  /// [Store#checkRoom] for the locked table.
  public void checkRoomFor(TableForm form) {
    store.checkRoom(before, form);
  }

  /// What a commit says of itself in the table's history.
  ///
  /// @param rowsRemoved those added are worked out from it
  public record Entry(Version.Action action, String detail, long rowsRemoved, long undoes) {
    public Entry(Version.Action action, String detail, long rowsRemoved) {
      this(action, detail, rowsRemoved, 0);
    }
  }

  /// A version that is on disk.
  ///
  /// @param notes what the user should know, although the change is safe
  public record Commit(Version version, List<String> notes) {}

  /// Makes the table this, as its next version.
  ///
  /// @param definition null drops the table
  /// @param files all of its form, in the order of their ties
  public Commit commit(Entry entry, @Nullable TableDefinition definition, List<StoredFile> files) {
    List<StoredFile> held = before == null || definition == null ? List.of() : before.held();
    return commit(entry, definition, files, held, null);
  }

  /// The same, with the files that wait for a rollover.
  ///
  /// @param flushed null where the files have no more of the journal than they had
  public Commit commit(
      Entry entry,
      @Nullable TableDefinition definition,
      List<StoredFile> files,
      List<StoredFile> held,
      @Nullable Flushed flushed) {
    requireNonNull(lock, "lock comes before commit");
    List<StoredFile> had = before == null ? List.of() : before.files();
    Relisting shown = Relisting.of(had, files);
    Relisting waiting = Relisting.of(before == null ? List.of() : before.held(), held);
    if (definition != null && !shown.added().isEmpty()) {
      definition.form().partitioning().check(files);
    }
    Catalog catalog = store.catalog();
    Head head = catalog.head(name);
    if (head == null || head.dropped()) {
      store.folder().refuseIfTaken(name, catalog.heads());
    }
    long time =
        Math.max(
            Times.of(store.clock().instant()), head == null ? Times.MIN : catalog.lastChange(head));
    long rowsAdded = StoredFile.rows(files) - StoredFile.rows(had) + entry.rowsRemoved();
    Version version =
        new Version(
            head == null ? 1 : head.version() + 1,
            time,
            entry.action(),
            entry.detail(),
            rowsAdded,
            entry.rowsRemoved(),
            entry.undoes());
    String claimed =
        makeDurable(Stream.concat(shown.added().stream(), waiting.added().stream()).toList());
    catalog
        .writer()
        .commit(
            name, new CatalogWriter.Change(version, definition, shown, waiting, flushed, claimed));
    try {
      store.publish(name, head != null && head.published() == head.version() ? before : null);
      return new Commit(version, List.of());
    } catch (WickException e) {
      return new Commit(
          version,
          List.of(
              "The change is stored, but the table's folder does not show it yet, and the next command will try again: "
                  + e.problem()
                  + "."));
    }
  }

  /// Records that more of the journal has been read, although none of it changed the table.
  public void skipTo(Flushed flushed) {
    requireNonNull(lock, "lock comes first");
    store.catalog().writer().setFlushed(name, flushed);
  }

  /// Syncs the new files, and gives the folder that they are in, or null if there are none.
  private @Nullable String makeDurable(List<StoredFile> added) {
    List<StoredFile> staged = added.stream().filter(StoredFile::isStaged).toList();
    if (staged.isEmpty()) {
      return null;
    }
    try {
      requireNonNull(workspace).keepOnly(staged);
      return workspace.name();
    } catch (IOException e) {
      throw store.folder().cannotWrite(e);
    }
  }

  /// Frees the table, and deletes whatever was staged and not committed.
  @Override
  public void close() {
    try (Closeable _ = lock;
        Workspace _ = workspace) {
      lock = null;
      workspace = null;
    } catch (IOException e) {
      throw store.folder().cannotWrite(e);
    }
    store.sweep();
  }
}
