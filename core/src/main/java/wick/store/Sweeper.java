package wick.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import wick.data.Times;

/// Deletes what was removed long enough ago, and what failed changes have left.
final class Sweeper {
  /// Held while files expire, and by a backup, which still needs them.
  static final String LOCK = "expiry";

  private final Store store;
  private final Catalog catalog;

  Sweeper(Store store) {
    this.store = store;
    this.catalog = store.catalog();
  }

  /// Passes over whatever another writer is using.
  void sweep() throws IOException {
    Instant now = store.clock().instant();
    long cutoff = Times.of(now.minus(Store.RESTORABLE));
    long briefCutoff = Times.of(now.minus(Store.BRIEF));
    for (Head head : catalog.withRemovalsBefore(cutoff, briefCutoff)) {
      try (Closeable expiry = store.locks().tryTake(LOCK);
          Closeable table = store.locks().tryTake(Store.lockName(head.name()))) {
        if (expiry != null && table != null) {
          catalog.writer().expire(head, cutoff, briefCutoff);
        }
      }
    }
    for (String litter : catalog.litter()) {
      try (Closeable lock = store.locks().tryTake(litter)) {
        // Its writer may have committed it since it was listed.
        if (lock != null && catalog.isLitter(litter)) {
          delete(store.folder().data().resolve(litter));
          catalog.writer().removeLitter(litter);
        }
      }
    }
  }

  private void delete(Path path) throws IOException {
    Disk disk = store.disk();
    for (Path inner : Files.isDirectory(path) ? Disk.list(path) : List.<Path>of()) {
      disk.delete(inner);
    }
    disk.delete(path);
    Path folder = Disk.folderOf(path);
    if (!folder.equals(store.folder().data()) && Disk.list(folder).isEmpty()) {
      disk.delete(folder);
      folder = Disk.folderOf(folder);
    }
    if (Files.isDirectory(folder)) {
      disk.sync(folder);
    }
  }
}
