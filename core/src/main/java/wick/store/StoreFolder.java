package wick.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import wick.data.DiskException;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.WickException;

/// Where things are in a store, and what may be put there.
public record StoreFolder(Path root) {
  private static final String CATALOG = "catalog.db";

  public StoreFolder {
    root = root.toAbsolutePath();
  }

  Path catalog() {
    return root.resolve(CATALOG);
  }

  public Path journal() {
    return root.resolve("journal");
  }

  Path data() {
    return root.resolve("data");
  }

  /// Where other programs read a table.
  public Path of(TableName name) {
    return root.resolve("tables")
        .resolve(FolderNames.of(name.bucket()))
        .resolve(FolderNames.of(name.name()));
  }

  Path downloads(String site) {
    return root.resolve("downloads").resolve(FolderNames.of(site));
  }

  boolean hasCatalog() {
    return Files.exists(catalog());
  }

  /// Makes the folder, readable by its owner alone. Refuses one that holds something else.
  void create(Disk disk) throws IOException {
    if (Files.isRegularFile(root)) {
      throw new WickException(
          root + " is a file, and a store is a folder", "give --store a folder");
    }
    disk.ensureFolder(root);
    if (Disk.list(root).isEmpty()) {
      Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
    } else if (!hasCatalog()) {
      throw new WickException(
          root + " is not empty, and has no " + CATALOG + ", so it is not a store",
          Text.format(
              "give --store a new or empty folder or, if this was a store, put its %s back",
              CATALOG));
    }
  }

  public void refuseIfMissing() {
    if (!hasCatalog()) {
      throw new WickException("there is no store in " + root, "name it with --store");
    }
  }

  /// Refuses a place within the store for a file of the user's.
  public void refuseToWriteIn(Path path) {
    try {
      Path existing = path.toAbsolutePath();
      while (!Files.exists(existing)) {
        existing = Disk.folderOf(existing);
      }
      if (hasCatalog() && existing.toRealPath().startsWith(root.toRealPath())) {
        throw new UsageException(path + " is within the store " + root, "write somewhere else");
      }
    } catch (IOException _) {
      // A pipe has no real path, and is not in the store.
    }
  }

  /// Refuses a name whose folder another table has. Some disks take `FX` and `fx` for one name.
  void refuseIfTaken(TableName name, List<Head> tables) {
    try {
      for (Head other : Files.exists(of(name)) ? tables : List.<Head>of()) {
        Path theirs = of(other.name());
        if (!other.name().equals(name)
            && Files.exists(theirs)
            && Files.isSameFile(theirs, of(name))) {
          throw new WickException(
              "on this disk, " + name + " would share its folder with " + other.name(),
              "choose another name");
        }
      }
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  public WickException cannotWrite(IOException cause) {
    return new DiskException(
        WickException.io(
            "cannot write to the store " + root,
            cause,
            "check that its disk has room, and that you may write there"));
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
