package wick.store;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/// Every way in which the store changes files, so that a test can fail any step, or undo it.
///
/// A file's bytes survive a power cut once it is synced, and a name once its folder is.
public class Disk {
  /// A file that must not exist yet.
  public OutputStream create(Path file) throws IOException {
    return Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
  }

  /// A folder whose parent exists.
  public void createFolder(Path folder) throws IOException {
    Files.createDirectory(folder);
  }

  public void link(Path link, Path existing) throws IOException {
    Files.createLink(link, existing);
  }

  /// Gives a file another name in its folder, in place of any file that has it.
  public void rename(Path file, Path name) throws IOException {
    Files.move(file, name, StandardCopyOption.ATOMIC_MOVE);
  }

  /// A file whose bytes are written over. For one thread at a time.
  public interface Overwriting extends Closeable {
    /// Returns once the bytes are on disk.
    void writeAndSync(ByteBuffer bytes, long offset) throws IOException;
  }

  public Overwriting overwrite(Path file) throws IOException {
    FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
    return new Overwriting() {
      @Override
      public void writeAndSync(ByteBuffer bytes, long offset) throws IOException {
        // In slices, since each thread keeps a native copy as large as its largest write.
        for (int done = 0; done < bytes.limit(); ) {
          done +=
              channel.write(
                  bytes.slice(done, Math.min(bytes.limit() - done, 1 << 20)), offset + done);
        }
        channel.force(false);
      }

      @Override
      public void close() throws IOException {
        channel.close();
      }
    };
  }

  /// Removes a file or an empty folder, if it is there.
  public void delete(Path path) throws IOException {
    Files.deleteIfExists(path);
  }

  public void sync(Path fileOrFolder) throws IOException {
    try (FileChannel channel = FileChannel.open(fileOrFolder)) {
      channel.force(true);
    }
  }

  public long freeBytes(Path folder) throws IOException {
    return folder.toFile().getUsableSpace();
  }

  /// Makes a folder and any above it, so that they last. Others may be doing the same.
  public final void ensureFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      ensureFolder(folderOf(folder));
      try {
        createFolder(folder);
      } catch (FileAlreadyExistsException e) {
        if (!Files.isDirectory(folder)) {
          throw e;
        }
      }
      sync(folderOf(folder));
    }
  }

  static Path folderOf(Path path) {
    return requireNonNull(path.getParent());
  }

  /// What a folder holds, or nothing if it is not there.
  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    } catch (NoSuchFileException _) {
      return List.of();
    }
  }
}
