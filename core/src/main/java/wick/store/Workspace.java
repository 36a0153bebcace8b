package wick.store;

import static java.util.stream.Collectors.toSet;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.function.IOConsumer;

/// The folder that one change writes its files in. It counts as litter until a commit claims it.
/// Any thread may write.
final class Workspace extends Shelf implements AutoCloseable {
  private static final int BUFFER_BYTES = 256 << 10;

  private final Store store;
  private final String name = UUID.randomUUID().toString().replace("-", "").substring(16);
  private final Path folder;
  private final Closeable lock;
  private final AtomicInteger files = new AtomicInteger();
  private final Set<Path> synced = ConcurrentHashMap.newKeySet();

  Workspace(Store store) throws IOException {
    this.store = store;
    this.folder = store.folder().data().resolve(name);
    this.lock = store.locks().take(name);
    try {
      store.catalog().writer().addLitter(name);
      store.disk().ensureFolder(folder);
      store
          .disk()
          .sync(store.folder().root()); // Whoever made the data folder may have been killed first.
    } catch (IOException | RuntimeException | Error e) {
      lock.close();
      throw e;
    }
  }

  String name() {
    return name;
  }

  @Override
  String newName() {
    return name + "/" + files.incrementAndGet();
  }

  @Override
  Part.Blob put(String file, long width, IOConsumer<OutputStream> content) throws IOException {
    Path path = Part.path(store.folder().data(), file, width);
    CRC32C checksum = new CRC32C();
    try (OutputStream out =
        new BufferedOutputStream(
            new CheckedOutputStream(store.disk().create(path), checksum), BUFFER_BYTES)) {
      content.accept(out);
    }
    return new Part.Blob(path, Files.size(path), checksum.getValue(), null);
  }

  void sync(StoredFile file) throws IOException {
    for (Part part : file.parts()) {
      if (!synced.contains(part.path())) {
        store.disk().sync(part.path());
        synced.add(part.path());
      }
    }
  }

  /// Deletes a file that has been written again, if it is one of this folder's.
  void discard(StoredFile file) throws IOException {
    for (Part part : file.isStaged() ? file.parts() : List.<Part>of()) {
      store.disk().delete(part.path());
    }
  }

  /// Leaves just these files in the folder, and makes them last.
  void keepOnly(List<StoredFile> kept) throws IOException {
    Set<Path> paths =
        kept.stream().flatMap(file -> file.parts().stream()).map(Part::path).collect(toSet());
    for (Path path : Disk.list(folder)) {
      if (!paths.contains(path)) {
        store.disk().delete(path);
      }
    }
    for (StoredFile file : kept) {
      sync(file);
    }
    store.disk().sync(folder);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
