package wick.store;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Resources;
import wick.data.Text;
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
    try {
      workspace = workspace == null ? new Workspace(store) : workspace;
      return new Stager(store, workspace, form, symbols, rule, resources);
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

  /// Refuses at once to write a table again in another form where the disk cannot hold both.
  public void checkRoomFor(TableForm form) {
    if (before == null
        || DefinitionText.signature(before.form()) == DefinitionText.signature(form)) {
      return;
    }
    try {
      long needed = before.bytes() + before.bytes() / 4;
      long free = store.disk().freeBytes(store.folder().root());
      if (free < needed) {
        throw new WickException(
            Text.format(
                "this changes the columns, times or partitions of %s, so all its files must be written again, which takes about %,d MB where %,d MB are free",
                name, Math.ceilDiv(needed, 1_000_000), free / 1_000_000),
            "free some space on the disk of " + store.folder().root());
      }
    } catch (IOException e) {
      throw store.folder().cannotWrite(e);
    }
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
  /// @param files all of its form. Any that the table did not have come after those they overlap.
  public Commit commit(Entry entry, @Nullable TableDefinition definition, List<StoredFile> files) {
    requireNonNull(lock, "lock comes before commit");
    List<StoredFile> had = before == null ? List.of() : before.files();
    List<StoredFile> added = StoredFile.without(files, had);
    if (definition != null) {
      checkPartitions(definition.form(), files, added);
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
    catalog.commit(
        name, version, definition, StoredFile.without(had, files), added, makeDurable(added));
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

  /// Repeats, keys and ties are settled within a partition, so a symbol must keep to one.
  private static void checkPartitions(
      TableForm form, List<StoredFile> files, List<StoredFile> added) {
    if (!form.partitioning().isByColumn() || added.isEmpty()) {
      return;
    }
    Map<String, String> partitions = new HashMap<>();
    for (StoredFile file : files) {
      for (String symbol : file.symbols()) {
        String known = partitions.computeIfAbsent(symbol, _ -> file.partition());
        if (!known.equals(file.partition())) {
          throw new WickException(
              Text.format(
                  "a table's partition column must have one value for each symbol, but %s has the %s %s and %s",
                  Text.quote(symbol),
                  form.partitioning(),
                  Text.quote(known),
                  Text.quote(file.partition())),
              "use --partition-by month, with wick table set if the table exists");
        }
      }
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
