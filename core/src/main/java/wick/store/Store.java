package wick.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.TimePrinter;
import wick.data.WickException;
import wick.data.Zone;

/// A folder of tables. Any thread may use it. Nothing is made on disk until something is written.
public final class Store implements AutoCloseable {
  /// How long what was removed is kept.
  public static final Duration RESTORABLE = Duration.ofDays(7);

  /// How long the files that the live path has merged or expired are kept, for queries under way.
  static final Duration BRIEF = Duration.ofMinutes(10);

  private final StoreFolder folder;
  private final Disk disk;
  private final Clock clock;
  private final Map<TableName, Snapshot> latest = new ConcurrentHashMap<>();
  private @Nullable Opened opened;

  private record Opened(Catalog catalog, Locks locks) {}

  public Store(Path folder, Disk disk, Clock clock) {
    this.folder = new StoreFolder(folder);
    this.disk = disk;
    this.clock = clock;
  }

  public StoreFolder folder() {
    return folder;
  }

  /// Where files from a site are kept for loading. Makes the store if it is not there.
  public Path downloads(String site) {
    Opened _ = open();
    return folder.downloads(site);
  }

  public Clock clock() {
    return clock;
  }

  /// The tables that have been committed, and not dropped, by name.
  public List<TableName> names() {
    return heads().stream().filter(head -> !head.dropped()).map(Head::name).toList();
  }

  /// The furthest position in the journal that any table has been flushed to.
  public long furthestFlush() {
    return heads().stream().mapToLong(head -> head.flushed().position()).max().orElse(0);
  }

  private List<Head> heads() {
    return exists() ? catalog().heads() : List.of();
  }

  /// The latest version of a table, or null if there is no such table.
  public @Nullable Snapshot find(TableName name) {
    return standing(name).table();
  }

  /// The number of a table's latest version, or 0.
  public long latestVersion(TableName name) {
    Head head = exists() ? catalog().head(name) : null;
    return head == null ? 0 : head.version();
  }

  /// The latest version, with where the table's files end in the journal.
  public Standing standing(TableName name) {
    Head head = exists() ? catalog().head(name) : null;
    if (head == null) {
      return Standing.NONE;
    }
    if (head.published() != head.version()
        || (!head.dropped() && !Files.isDirectory(folder.of(name)))) {
      tryToPublish(name);
    }
    Snapshot table = latest(head);
    return new Standing(
        table == null ? null : table.withRepeats(head.flushed().repeats()),
        head.version(),
        head.flushed());
  }

  private @Nullable Snapshot latest(Head head) {
    Snapshot known = latest.get(head.name());
    Snapshot table =
        known != null && known.version() == head.version()
            ? known
            : catalog().snapshot(head, head.version(), known);
    latest.compute(head.name(), (_, _) -> table);
    return table;
  }

  /// A version of a table that must exist.
  public Snapshot read(TableName name, AsOf asOf) {
    if (asOf.equals(AsOf.LATEST)) {
      Snapshot table = find(name);
      if (table == null) {
        throw noSuchTable(name);
      }
      return table;
    }
    Head head = head(name);
    long version =
        asOf instanceof AsOf.Numbered number
            ? number.version()
            : catalog().versionAt(head, ((AsOf.Time) asOf).time());
    Snapshot table = version(name, version);
    if (table == null) {
      String when =
          asOf instanceof AsOf.Time at
              ? TimePrinter.text(at.time(), Zone.UTC)
              : "version " + version;
      String problem = version > head.version() ? " has no " + when : " did not exist at " + when;
      throw new WickException("the table " + name + problem, "see wick table history " + name);
    }
    long whole = catalog().firstWhole(head, version);
    if (whole != version) {
      throw new WickException(
          Text.format(
              "version %d of %s had files of live writes that have since been merged or have expired",
              version, name),
          "use version " + whole + ", or select the rows by their times");
    }
    return table;
  }

  /// Null where the table did not exist at that version. Files that the live path has both written
  /// and removed may be missing.
  public @Nullable Snapshot version(TableName name, long version) {
    Snapshot table = catalog().snapshot(head(name), version, latest.get(name));
    // Asked afterwards, since files may expire at any moment.
    long oldest = head(name).oldest();
    if (version < oldest) {
      throw new WickException(
          Text.format(
              "version %d of %s needs files that were removed over %d days ago",
              version, name, RESTORABLE.toDays()),
          "use version " + oldest + " or a later one, or a backup");
    }
    return table;
  }

  /// Every version of a table, even of one that was dropped, the oldest first.
  public List<Version> history(TableName name) {
    return historyAfter(name, 0);
  }

  public List<Version> historyAfter(TableName name, long version) {
    Head head = head(name);
    return catalog().versions(head, version);
  }

  /// Starts a change, and makes the store if it is not there.
  public Edit edit(TableName name) {
    Opened _ = open();
    sweep();
    return new Edit(this, name);
  }

  /// Refuses to write a table again in another form where the disk cannot hold both.
  public void checkRoom(@Nullable Snapshot table, TableForm form) {
    if (table == null || DefinitionText.signature(table.form()) == DefinitionText.signature(form)) {
      return;
    }
    try {
      long needed = table.bytes() + table.bytes() / 4;
      long free = disk.freeBytes(folder.root());
      if (free < needed) {
        throw new WickException(
            Text.format(
                "this changes the columns, times or partitions of %s, so all its files must be written again, which takes about %,d MB where %,d MB are free",
                table.name(), Math.ceilDiv(needed, 1_000_000), free / 1_000_000),
            "free some space on the disk of " + folder.root());
      }
    } catch (IOException e) {
      throw folder.cannotWrite(e);
    }
  }

  private Head head(TableName name) {
    Head head = exists() ? catalog().head(name) : null;
    if (head == null) {
      throw noSuchTable(name);
    }
    return head;
  }

  WickException noSuchTable(TableName name) {
    return new NoSuchTableException(
        name, latestVersion(name), folder, names().stream().map(TableName::toString).toList());
  }

  /// Brings a table's folder up to date. The caller holds the table's lock.
  ///
  /// @param shown what the folder is known to show, if anything is known
  void publish(TableName name, @Nullable Snapshot shown) {
    Head head = head(name);
    try {
      new PublicFolder(this, name).show(latest(head), shown);
    } catch (IOException e) {
      throw folder.cannotWrite(e);
    }
    catalog().writer().setPublished(head, head.version());
  }

  private void tryToPublish(TableName name) {
    try (Closeable lock = locks().tryTake(lockName(name))) {
      if (lock != null) {
        publish(name, null);
      }
    } catch (IOException | WickException _) {
      // Wick itself does not read the folder, so a full disk must not stop a query.
    }
  }

  /// Deletes what has expired.
  public void sweep() {
    try {
      new Sweeper(this).sweep();
    } catch (IOException | WickException _) {
      // It stays listed for the next sweep, and must not hide how the change itself went.
    }
  }

  private synchronized boolean exists() {
    return opened != null || folder.hasCatalog();
  }

  private synchronized Opened open() {
    if (opened != null) {
      return opened;
    }
    try {
      if (!exists()) {
        folder.create(disk);
      }
      Locks locks = new Locks(folder.root().toRealPath().resolve("locks"));
      Database database = new Database(folder.catalog());
      try {
        if (!CatalogFormat.isReady(database, folder.root())) {
          upgradeCatalog(database, locks);
        }
      } catch (IOException | RuntimeException | Error e) {
        database.close();
        throw e;
      }
      Opened fresh = new Opened(new Catalog(database, folder.data()), locks);
      opened = fresh;
      fresh.catalog().unpublished().forEach(head -> tryToPublish(head.name()));
      return fresh;
    } catch (IOException e) {
      throw folder.cannotWrite(e);
    }
  }

  private void upgradeCatalog(Database database, Locks locks) throws IOException {
    try (Closeable _ = locks.take("catalog")) {
      if (!CatalogFormat.isReady(database, folder.root())) {
        disk.sync(folder.root());
        CatalogFormat.upgrade(database);
      }
    }
  }

  /// A new connection to the catalog, for what the server keeps there. Makes the store if it is not
  /// there.
  public Database connect() {
    Opened _ = open();
    return new Database(folder.catalog());
  }

  Catalog catalog() {
    return open().catalog();
  }

  Locks locks() {
    return open().locks();
  }

  static String lockName(TableName name) {
    return "table " + name;
  }

  /// Takes the right to write the journal, or gives null if another has it. Makes the store if it
  /// is not there.
  public @Nullable Closeable tryToOwnJournal() throws IOException {
    return locks().tryTake("journal");
  }

  public Disk disk() {
    return disk;
  }

  @Override
  public synchronized void close() {
    if (opened != null) {
      opened.catalog().close();
      opened = null;
      latest.clear();
    }
  }
}
