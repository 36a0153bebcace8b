package wick.fetch;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import wick.data.WickException;

/// The folder that files are fetched into. Nothing is written through a symbolic link within it.
final class Destination {
  /// Hidden, so that the reader passes over it.
  private static final String BOOKKEEPING = ".wick-fetch";

  private final Path folder;
  private final Path bookkeeping;

  Destination(Path folder) {
    this.folder = folder;
    try {
      this.bookkeeping = Files.createDirectories(file(BOOKKEEPING)).toRealPath();
    } catch (IOException e) {
      throw WickException.io("cannot write in " + folder, e, "give a folder that you may write to");
    }
  }

  /// `name` is from [LocalNames].
  Path file(String name) {
    Path path = folder;
    for (String part : name.split("/", -1)) {
      path = path.resolve(part);
      if (Files.isSymbolicLink(path)) {
        throw new WickException(
            path + " is a symbolic link, which could lead out of " + folder,
            "remove the link, or fetch into another folder");
      }
    }
    return path;
  }

  /// Waits until nobody else is fetching that file.
  Ledger ledger(String name) throws IOException {
    return Ledger.open(bookkeeping.resolve(Checksum.digest(name)));
  }

  /// Gives a finished download its name, in one step.
  void publish(Path part, String name) throws IOException {
    Path file = file(name);
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    Files.move(part, file, ATOMIC_MOVE);
  }

  static WickException clash(String name) {
    return new WickException(
        "two different links would both be saved as " + name, "fetch them into separate folders");
  }
}
