package wick.store;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.FileUtils;

/// A disk on real files that can fail at any step, and can then lose whatever was never synced.
public final class SimulatedDisk extends Disk {
  /// What stops the program, as no handler of its own expects.
  public static final class PowerCut extends Error {
    private static final long serialVersionUID = 1;
  }

  /// How the disk fails, from the chosen step on.
  public enum Failure {
    POWER_CUT,
    FULL
  }

  private interface Step {
    void run() throws IOException;
  }

  /// A change to a folder that a power cut may undo.
  private record Change(Path folder, Step undo) {}

  /// Smaller than a real one, so that small writes tear too.
  private static final int SECTOR = 64;

  private final Path attic;
  private final List<Change> unsyncedNames = new ArrayList<>();
  private final Set<Path> unsyncedFiles = new LinkedHashSet<>();

  /// Sectors that a write had not yet synced when the power went, and what they held.
  private final List<Step> unsyncedSectors = new ArrayList<>();

  private long stepsLeft = Long.MAX_VALUE;
  private Failure failure = Failure.POWER_CUT;
  private boolean failed;
  private String fullFolder;
  private long freeBytes = Long.MAX_VALUE;

  /// `attic` is a folder on the same disk, to keep deleted files in.
  public SimulatedDisk(Path attic) {
    this.attic = attic;
  }

  public synchronized void failAfter(long steps, Failure how) {
    stepsLeft = steps;
    failure = how;
    failed = false;
  }

  /// Is full for one of the store's folders alone.
  public synchronized void refuseFilesIn(String folder) {
    fullFolder = folder;
  }

  /// Says that it has so little room, and yet takes whatever is written.
  public synchronized void reportFreeBytes(long bytes) {
    freeBytes = bytes;
  }

  @Override
  public synchronized long freeBytes(Path folder) {
    return freeBytes;
  }

  public synchronized boolean hasFailed() {
    return failed;
  }

  /// Works again, with nothing lost: the process was killed, or room was made.
  public synchronized void recover() {
    fullFolder = null;
    stepsLeft = Long.MAX_VALUE;
  }

  /// Works again after a power cut. Of what was not synced, `isLost` says what goes.
  public synchronized void reboot(BooleanSupplier isLost) throws IOException {
    for (Step undo : unsyncedSectors.reversed()) {
      if (isLost.getAsBoolean()) {
        undo.run();
      }
    }
    unsyncedSectors.clear();
    for (Path file : unsyncedFiles) {
      if (Files.exists(file) && isLost.getAsBoolean()) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
          channel.truncate(channel.size() / 2);
        }
      }
    }
    for (Change change : unsyncedNames.reversed()) {
      if (Files.isDirectory(change.folder()) && isLost.getAsBoolean()) {
        change.undo().run();
      }
    }
    unsyncedFiles.clear();
    unsyncedNames.clear();
    recover();
  }

  private void step(boolean takesRoom) throws IOException {
    if (stepsLeft-- > 0) {
      return;
    }
    failed = true;
    if (failure == Failure.POWER_CUT) {
      throw new PowerCut();
    }
    if (takesRoom) {
      throw new IOException("No space left on device");
    }
  }

  private void made(Path path) {
    unsyncedNames.add(new Change(path.getParent(), () -> FileUtils.deleteQuietly(path.toFile())));
  }

  @Override
  public synchronized OutputStream create(Path file) throws IOException {
    step(true);
    if (fullFolder != null && file.toString().contains("/store/" + fullFolder + "/")) {
      throw new IOException("No space left on device");
    }
    OutputStream out = super.create(file);
    made(file);
    unsyncedFiles.add(file);
    return new FilterOutputStream(out) {
      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        out.write(bytes, from, length / 2);
        synchronized (SimulatedDisk.this) {
          step(true);
        }
        out.write(bytes, from + length / 2, length - length / 2);
      }
    };
  }

  @Override
  public synchronized void rename(Path file, Path name) throws IOException {
    step(false);
    delete(name);
    super.rename(file, name);
    unsyncedNames.add(
        new Change(
            name.getParent(),
            () -> {
              if (Files.exists(name)) {
                super.rename(name, file);
              }
            }));
  }

  @Override
  public Overwriting overwrite(Path file) throws IOException {
    return new Overwriting() {
      @Override
      public void writeAndSync(ByteBuffer bytes, long offset) throws IOException {
        synchronized (SimulatedDisk.this) {
          step(false);
          int sector = bytes.limit() > 100 * SECTOR ? 1 << 16 : SECTOR;
          for (int at = 0, length; at < bytes.limit(); at += length) {
            length = (int) Math.min(bytes.limit() - at, sector - ((offset + at) % sector));
            long place = offset + at;
            ByteBuffer old = swap(file, bytes.slice(at, length), place);
            unsyncedSectors.add(() -> swap(file, old, place));
          }
          step(true);
          unsyncedSectors.clear();
        }
      }

      @Override
      public void close() {}
    };
  }

  private static ByteBuffer swap(Path file, ByteBuffer bytes, long offset) throws IOException {
    ByteBuffer old = ByteBuffer.allocate(bytes.remaining());
    if (Files.exists(file)) {
      try (FileChannel channel =
          FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
        channel.read(old, offset);
        channel.write(bytes, offset);
      }
    }
    return old.flip();
  }

  @Override
  public synchronized void createFolder(Path folder) throws IOException {
    step(true);
    super.createFolder(folder);
    made(folder);
  }

  @Override
  public synchronized void link(Path link, Path existing) throws IOException {
    step(true);
    super.link(link, existing);
    made(link);
  }

  @Override
  public synchronized void delete(Path path) throws IOException {
    step(false);
    if (Files.isDirectory(path)) {
      super.delete(path);
      unsyncedNames.add(new Change(path.getParent(), () -> Files.createDirectories(path)));
    } else if (Files.exists(path)) {
      Path kept = Files.move(path, attic.resolve(UUID.randomUUID().toString()));
      if (unsyncedFiles.remove(path)) {
        unsyncedFiles.add(kept);
      }
      unsyncedNames.add(
          new Change(
              path.getParent(), () -> Files.move(kept, path, StandardCopyOption.REPLACE_EXISTING)));
    }
  }

  @Override
  public synchronized void sync(Path fileOrFolder) throws IOException {
    step(true);
    if (!Files.exists(fileOrFolder)) {
      throw new NoSuchFileException(fileOrFolder.toString());
    }
    unsyncedFiles.remove(fileOrFolder);
    if (fileOrFolder.toString().endsWith(".log")) {
      unsyncedSectors.clear();
    }
    unsyncedNames.removeIf(change -> change.folder().equals(fileOrFolder));
  }
}
