package wick.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import wick.data.Text;
import wick.data.TimePrinter;
import wick.data.UsageException;
import wick.data.WickException;
import wick.data.Zone;

/// A folder of tables. Any thread may use it. Nothing is made on disk until something is written.
public final class Store implements AutoCloseable {
  /// How long what was removed is kept.
  public static final Duration RESTORABLE = Duration.ofDays(7);

  static final String CATALOG = "catalog.db";
  private static final String DATA = "data";
  private static final String TABLES = "tables";

  private final Path folder;
  private final Disk disk;
  private final Clock clock;
  private final Map<TableName, Snapshot> latest = new ConcurrentHashMap<>();
  private @Nullable Opened opened;

  private record Opened(Catalog catalog, Locks locks) {}

  public Store(Path folder, Disk disk, Clock clock) {
    this.folder = folder.toAbsolutePath();
    this.disk = disk;
    this.clock = clock;
  }

  public Path folder() {
    return folder;
  }

  /// Where other programs read a table.
  public Path folderOf(TableName name) {
    return folder
        .resolve(TABLES)
        .resolve(FolderNames.of(name.bucket()))
        .resolve(FolderNames.of(name.name()));
  }

  /// Where files from a site are kept for loading. Makes the store if it is not there.
  public Path downloads(String site) {
    Opened _ = open();
    return folder.resolve("downloads").resolve(FolderNames.of(site));
  }

  public Clock clock() {
    return clock;
  }

  public void refuseIfMissing() {
    if (!exists()) {
      throw new WickException("there is no store in " + folder, "name it with --store");
    }
  }

  /// Refuses a place within the store for a file of the user's.
  public void refuseToWriteIn(Path path) {
    try {
      Path existing = path.toAbsolutePath();
      while (!Files.exists(existing)) {
        existing = Disk.folderOf(existing);
      }
      if (exists() && existing.toRealPath().startsWith(folder.toRealPath())) {
        throw new UsageException(path + " is within the store " + folder, "write somewhere else");
      }
    } catch (IOException _) {
      // A pipe has no real path, and is not in the store.
    }
  }

  /// The latest version of every table, by name.
  public List<Snapshot> tables() {
    return exists()
        ? catalog().heads().stream()
            .map(head -> find(head.name()))
            .filter(Objects::nonNull)
            .toList()
        : List.of();
  }

  /// The latest version of a table, or null if there is no such table.
  public @Nullable Snapshot find(TableName name) {
    Head head = exists() ? catalog().head(name) : null;
    if (head == null) {
      return null;
    }
    if (head.published() != head.version()
        || (!head.dropped() && !Files.isDirectory(folderOf(name)))) {
      tryToPublish(name);
    }
    return latest(head);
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
      throw new WickException(
          "the table "
              + name
              + (version > head.version()
                  ? " has no version " + version
                  : " did not exist "
                      + (asOf instanceof AsOf.Time at
                          ? "at " + TimePrinter.text(at.time(), Zone.UTC)
                          : "at version " + version)),
          "see wick table history " + name);
    }
    return table;
  }

  /// Null where the table did not exist at that version.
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
    Head head = head(name);
    return catalog().versions(head);
  }

  /// Starts a change, and makes the store if it is not there.
  public Edit edit(TableName name) {
    Opened _ = open();
    sweep();
    return new Edit(this, name);
  }

  private Head head(TableName name) {
    Head head = exists() ? catalog().head(name) : null;
    if (head == null) {
      throw noSuchTable(name);
    }
    return head;
  }

  WickException noSuchTable(TableName name) {
    List<Head> heads = exists() ? catalog().heads() : List.of();
    String problem = "there is no table " + Text.quote(name.toString()) + " in " + folder;
    for (Head head : heads) {
      if (head.name().equals(name)) {
        return new WickException(
            problem + ", since it was dropped",
            "bring it back with wick table restore " + name + " " + head.version());
      }
    }
    List<String> names =
        heads.stream().filter(head -> !head.dropped()).map(head -> head.name().toString()).toList();
    return new WickException(
        problem,
        names.isEmpty()
            ? "make it with wick load, or name another --store"
            : "use one of " + String.join(", ", Text.nearest(name.toString(), names, 5)));
  }

  /// Some disks take `FX` and `fx` for one name.
  void checkFolderIsFree(TableName name) {
    try {
      for (Head other : Files.exists(folderOf(name)) ? catalog().heads() : List.<Head>of()) {
        Path theirs = folderOf(other.name());
        if (!other.name().equals(name)
            && Files.exists(theirs)
            && Files.isSameFile(theirs, folderOf(name))) {
          throw new WickException(
              "on this disk, " + name + " would share its folder with " + other.name(),
              "choose another name");
        }
      }
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  /// Brings a table's folder up to date. The caller holds the table's lock.
  ///
  /// @param shown what the folder is known to show, if anything is known
  void publish(TableName name, @Nullable Snapshot shown) {
    Head head = head(name);
    try {
      new PublicFolder(this, name).show(latest(head), shown);
    } catch (IOException e) {
      throw cannotWrite(e);
    }
    catalog().setPublished(head, head.version());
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

  void sweep() {
    try {
      new Sweeper(this).sweep();
    } catch (IOException | WickException _) {
      // It stays listed for the next sweep, and must not hide how the change itself went.
    }
  }

  private synchronized boolean exists() {
    return opened != null || Files.exists(folder.resolve(CATALOG));
  }

  private synchronized Opened open() {
    if (opened != null) {
      return opened;
    }
    try {
      if (!exists()) {
        createFolder();
      }
      Locks locks = new Locks(folder.toRealPath().resolve("locks"));
      Database database = new Database(folder.resolve(CATALOG));
      try {
        if (!CatalogFormat.isReady(database, folder)) {
          createCatalog(database, locks);
        }
      } catch (IOException | RuntimeException | Error e) {
        database.close();
        throw e;
      }
      Opened fresh = new Opened(new Catalog(database, data()), locks);
      opened = fresh;
      fresh.catalog().unpublished().forEach(head -> tryToPublish(head.name()));
      return fresh;
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  /// Makes the folder readable by its owner alone, unless it already holds something.
  void createFolder() throws IOException {
    if (Files.isRegularFile(folder)) {
      throw new WickException(
          folder + " is a file, and a store is a folder", "give --store a folder");
    }
    disk.ensureFolder(folder);
    if (Disk.list(folder).isEmpty()) {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    } else if (!Files.exists(folder.resolve(CATALOG))) {
      throw new WickException(
          folder + " is not empty, and has no " + CATALOG + ", so it is not a store",
          "give --store a new or empty folder or, if this was a store, put its "
              + CATALOG
              + " back");
    }
  }

  private void createCatalog(Database database, Locks locks) throws IOException {
    try (Closeable _ = locks.take(CATALOG)) {
      if (!CatalogFormat.isReady(database, folder)) {
        disk.sync(folder);
        CatalogFormat.create(database);
      }
    }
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

  Disk disk() {
    return disk;
  }

  Path data() {
    return folder.resolve(DATA);
  }

  WickException cannotWrite(IOException cause) {
    return WickException.io(
        "cannot write to the store " + folder,
        cause,
        "check that its disk has room, and that you may write there");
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
