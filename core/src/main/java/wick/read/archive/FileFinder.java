package wick.read.archive;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import wick.data.Text;
import wick.data.UsageException;
import wick.data.WickException;

/// Lists the files that paths, folders and globs name, in a fixed order.
final class FileFinder {
  private final Consumer<String> skipped;
  private final List<Path> found = new ArrayList<>();

  private FileFinder(Consumer<String> skipped) {
    this.skipped = skipped;
  }

  /// A side file is read only when it is the one thing named, since a shell's glob names them too.
  static List<Path> find(String source, boolean alone, Consumer<String> skipped) {
    if (source.isEmpty()) {
      // An unset shell variable must not stand for the working folder.
      throw new UsageException("a source is empty", "name a file, a folder, a glob or -");
    }
    FileFinder finder = new FileFinder(skipped);
    try {
      Path path = Path.of(source);
      if (Files.isDirectory(path)) {
        finder.addFolder(path, new HashSet<>());
      } else if (Files.exists(path)) {
        finder.addFile(path, alone);
      } else if (source.chars().anyMatch(FileFinder::isWildcard)) {
        finder.addMatches(source);
      } else {
        throw new NoSuchFileException(source);
      }
    } catch (IOException e) {
      String where = e instanceof FileSystemException f ? f.getFile() : source;
      throw WickException.io("cannot read " + where, e, "check the path and its permissions");
    } catch (UncheckedIOException e) {
      throw WickException.io(
          "cannot read " + source, requireNonNull(e.getCause()), "check the folder's permissions");
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          Text.quote(source) + " is not a path or a glob", "check its spelling");
    }
    return finder.found;
  }

  private void addFile(Path file, boolean evenSideFile) {
    if (!evenSideFile && SideFiles.isSideFile(String.valueOf(file.getFileName()))) {
      skipped.accept(file.toString());
    } else {
      found.add(file);
    }
  }

  /// Follows links, and enters each real folder once.
  private void addFolder(Path folder, Set<Path> entered) throws IOException {
    if (!entered.add(folder.toRealPath())) {
      return;
    }
    List<Path> children;
    try (Stream<Path> listing = Files.list(folder)) {
      children = listing.sorted().toList();
    }
    for (Path child : children) {
      if (SideFiles.isHidden(String.valueOf(child.getFileName()))) {
        skipped.accept(child.toString());
        continue;
      }
      BasicFileAttributes kind = Files.readAttributes(child, BasicFileAttributes.class);
      if (kind.isDirectory()) {
        addFolder(child, entered);
      } else if (kind.isRegularFile()) {
        addFile(child, false);
      } else {
        skipped.accept(child.toString());
      }
    }
  }

  private void addMatches(String glob) throws IOException {
    int firstWildcard = 0;
    while (!isWildcard(glob.charAt(firstWildcard))) {
      firstWildcard++;
    }
    int split = glob.lastIndexOf('/', firstWildcard) + 1;
    Path base = Path.of(glob.substring(0, split));
    String pattern = glob.substring(split);
    // As in shells, "**/" also stands for no folder at all.
    PathMatcher matcher =
        FileSystems.getDefault()
            .getPathMatcher(
                "glob:" + (pattern.contains("{") ? pattern : pattern.replace("**/", "{**/,}")));
    int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
    List<Path> matches;
    try (Stream<Path> tree = Files.walk(base, depth, FileVisitOption.FOLLOW_LINKS)) {
      matches =
          tree.filter(path -> !path.equals(base) && matcher.matches(base.relativize(path)))
              .sorted()
              .toList();
    }
    if (matches.isEmpty()) {
      throw new WickException("no file matches " + glob, "check the pattern");
    }
    Set<Path> entered = new HashSet<>();
    for (Path match : matches) {
      if (SideFiles.hasHiddenPart(base.relativize(match).toString())) {
        skipped.accept(match.toString());
      } else if (Files.isDirectory(match)) {
        addFolder(match, entered);
      } else if (match.getParent() == null || !entered.contains(match.getParent().toRealPath())) {
        addFile(match, false);
      }
    }
  }

  private static boolean isWildcard(int c) {
    return c == '*' || c == '?' || c == '[' || c == '{';
  }
}
