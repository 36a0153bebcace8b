package wick.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import wick.data.WickException;

/// Copies a store, while it is in use, as it was at one instant.
public final class Backup {
  private static final String UNFINISHED = "catalog.part";

  private Backup() {}

  /// Makes `folder`, which must be new or empty, a store of its own, with all of the history.
  /// Returns notes for the user.
  public static List<String> copy(Store store, Path folder) {
    store.folder().refuseIfMissing();
    store.folder().refuseToWriteIn(folder);
    List<String> notes;
    try (Store copy = new Store(folder, store.disk(), store.clock())) {
      if (!Disk.list(folder).isEmpty()) {
        throw new WickException(folder + " is not empty", "give each backup a new folder");
      }
      copy.folder().create(store.disk());
      Path catalog = copy.folder().root().resolve(UNFINISHED);
      // Files never change, so those that a copy of the catalog lists can be copied at leisure.
      try (Closeable _ = store.locks().take(Sweeper.LOCK)) {
        store.catalog().copyTo(catalog);
        notes = copyFiles(store, copy, catalog);
      }
      // The catalog comes last, so that a backup that was cut short does not pass for a store.
      store.disk().sync(catalog);
      Files.move(catalog, copy.folder().catalog());
      store.disk().sync(copy.folder().root());
      copy.names().forEach(copy::find); // Makes their folders.
      return notes;
    } catch (IOException e) {
      throw WickException.io(
          "cannot back the store up to " + folder,
          e,
          "check that the disk has room, run wick table verify, and try a new folder");
    }
  }

  private static List<String> copyFiles(Store store, Store copy, Path catalog) throws IOException {
    Disk disk = store.disk();
    List<String> notes = new ArrayList<>();
    Set<Path> folders = new HashSet<>();
    try (Database database = new Database(catalog)) {
      database.run("PRAGMA journal_mode = WAL");
      for (Catalog.Kept kept : new Catalog(database, store.folder().data()).keptParts()) {
        Path target =
            copy.folder().data().resolve(store.folder().data().relativize(kept.part().path()));
        try {
          kept.part().check();
        } catch (WickException e) {
          if (kept.isCurrent()) {
            throw e;
          }
          notes.add("Left out a file that only earlier versions need: " + e.problem() + ".");
          continue;
        }
        disk.ensureFolder(Disk.folderOf(target));
        try (OutputStream out = disk.create(target)) {
          Files.copy(kept.part().path(), out);
        }
        disk.sync(target);
        folders.add(Disk.folderOf(target));
      }
    }
    for (Path folder : folders) {
      disk.sync(folder);
    }
    return notes;
  }
}
