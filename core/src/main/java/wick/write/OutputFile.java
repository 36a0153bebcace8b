package wick.write;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/// Makes a file appear whole or not at all, by writing a draft beside it and renaming that.
///
/// A device, a pipe or an open descriptor such as `/dev/stdout` is written in place instead.
public final class OutputFile {
  private static final int MOST_LINKS = 40;

  /// What goes into the file. Returns how much that is.
  @FunctionalInterface
  public interface Content {
    long writeTo(OutputStream out) throws IOException;
  }

  private final Path target;
  private final boolean inPlace;

  /// Fails at once where the file plainly cannot be written.
  public OutputFile(Path file) throws IOException {
    target = followLinks(file.toAbsolutePath());
    if (Files.isDirectory(target)) {
      throw refusal("it is a folder");
    }
    boolean exists = Files.exists(target);
    inPlace = exists && (isDescriptor(target) || !Files.isRegularFile(target));
    if (!Files.isDirectory(folderOf(target))) {
      throw refusal("its folder does not exist");
    }
    if ((exists && !Files.isWritable(target))
        || (!inPlace && !Files.isWritable(folderOf(target)))) {
      throw new AccessDeniedException(target.toString());
    }
  }

  /// Unlike `toRealPath`, this follows a link to a file that is yet to be made.
  private static Path followLinks(Path file) throws IOException {
    Path path = file;
    for (int links = 0; Files.isSymbolicLink(path) && !isDescriptor(path); links++) {
      if (links == MOST_LINKS) {
        throw refusal("its symbolic links form a loop");
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    return path;
  }

  /// A descriptor may lead to a regular file, but one that the shell has open.
  private static boolean isDescriptor(Path path) throws IOException {
    Path folder = folderOf(path).toRealPath();
    return folder.endsWith("fd") && (folder.startsWith("/proc") || folder.startsWith("/dev"));
  }

  private static Path folderOf(Path path) {
    return Objects.requireNonNullElse(path.getParent(), path);
  }

  private static IOException refusal(String reason) {
    return new FileSystemException(null, null, reason);
  }

  public long write(Content content) throws IOException {
    if (inPlace) {
      try (OutputStream out = Files.newOutputStream(target, WRITE, APPEND)) {
        return content.writeTo(out);
      }
    }
    try (Draft draft = new Draft(target)) {
      long rows;
      try (OutputStream out = draft.create()) {
        rows = content.writeTo(out);
      }
      Files.move(draft.path, target, ATOMIC_MOVE);
      return rows;
    }
  }

  /// A hidden file that is removed when it is closed or the process is told to stop.
  private static final class Draft implements AutoCloseable {
    private final Path target;
    private final Path path;
    private final Thread onExit = new Thread(this::discard);

    Draft(Path target) {
      String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
      this.target = target;
      this.path = target.resolveSibling(".wick-" + unique + ".tmp");
    }

    /// Synchronized with [#discard], so that no draft is made after the last chance to remove it.
    synchronized OutputStream create() throws IOException {
      try {
        Runtime.getRuntime().addShutdownHook(onExit);
      } catch (IllegalStateException alreadyStopping) {
        throw new IOException("the program is stopping", alreadyStopping);
      }
      PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (old == null || !Files.exists(target)) {
        Files.createFile(path);
      } else {
        // Given at creation so that the draft is never more open, and again to undo the umask.
        Set<PosixFilePermission> permissions = old.readAttributes().permissions();
        Files.createFile(path, PosixFilePermissions.asFileAttribute(permissions));
        Files.setPosixFilePermissions(path, permissions);
      }
      return Files.newOutputStream(path, WRITE);
    }

    private synchronized void discard() {
      boolean _ = path.toFile().delete();
    }

    @Override
    public void close() {
      discard();
      try {
        Runtime.getRuntime().removeShutdownHook(onExit);
      } catch (IllegalStateException _) {
        // The process is stopping, and the hook will find nothing left to do.
      }
    }
  }
}
