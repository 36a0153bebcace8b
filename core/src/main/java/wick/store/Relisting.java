package wick.store;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// What the catalog must strike out and append, to list other files with their ties in order.
///
/// A new file goes last, so a file that is to come after it, and overlaps it, is listed again.
record Relisting(List<StoredFile> removed, List<StoredFile> added) {
  static Relisting of(List<StoredFile> had, List<StoredFile> files) {
    Set<String> known = had.stream().map(StoredFile::name).collect(toSet());
    List<StoredFile> added = new ArrayList<>();
    for (StoredFile file : files) {
      if (!known.contains(file.name())
          || added.stream().anyMatch(earlier -> mayTie(earlier, file))) {
        added.add(file);
      }
    }
    return new Relisting(StoredFile.without(had, StoredFile.without(files, added)), added);
  }

  private static boolean mayTie(StoredFile file, StoredFile other) {
    return file.partition().equals(other.partition()) && FileOverlaps.overlap(file, other);
  }
}
