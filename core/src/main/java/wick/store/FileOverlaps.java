package wick.store;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// Finds the files that may have rows of the same symbol and time. All must be of one form.
///
/// Ties between files go by their order, and a file that is written again goes last. So whatever
/// overlaps it must be written again with it.
public final class FileOverlaps {
  private FileOverlaps() {}

  /// Those of `files` that overlap any of `others`, as a file does itself.
  public static List<StoredFile> touching(List<StoredFile> files, List<StoredFile> others) {
    Map<String, List<StoredFile>> byPartition = byPartition(others);
    return files.stream()
        .filter(file ->
            byPartition.getOrDefault(file.partition(), List.of()).stream()
                .anyMatch(other -> overlap(file, other)))
        .toList();
  }

  /// Those of `files` that overlap another of them.
  static List<StoredFile> amongThemselves(List<StoredFile> files) {
    return byPartition(files).values().stream()
        .flatMap(some ->
            some.stream()
                .filter(file ->
                    some.stream()
                        .anyMatch(
                            other -> !other.name().equals(file.name()) && overlap(file, other))))
        .toList();
  }

  /// Those of `files` that are among `seeds`, or overlap one, or one of those, and so on.
  public static List<StoredFile> closure(List<StoredFile> files, List<StoredFile> seeds) {
    Map<String, List<StoredFile>> unreached = byPartition(StoredFile.without(files, seeds));
    Queue<StoredFile> reached = new ArrayDeque<>(seeds);
    for (StoredFile file = reached.poll(); file != null; file = reached.poll()) {
      StoredFile known = file;
      unreached
          .getOrDefault(file.partition(), new ArrayList<>())
          .removeIf(other -> overlap(known, other) && reached.add(other));
    }
    return StoredFile.without(files, unreached.values().stream().flatMap(List::stream).toList());
  }

  /// Those of `files` that overlap no other of them, and are byte for byte among `others`.
  public static List<StoredFile> copies(List<StoredFile> files, List<StoredFile> others) {
    Map<Long, List<Part>> byChecksum =
        others.stream().map(StoredFile::ticks).collect(groupingBy(Part::checksum));
    return StoredFile.without(files, amongThemselves(files)).stream()
        .filter(file ->
            byChecksum.getOrDefault(file.ticks().checksum(), List.of()).stream()
                .anyMatch(other -> other.isSameAs(file.ticks())))
        .toList();
  }

  public static Map<String, List<StoredFile>> byPartition(List<StoredFile> files) {
    return files.stream()
        .collect(
            groupingBy(
                StoredFile::partition, TreeMap::new, Collectors.toCollection(ArrayList::new)));
  }

  static boolean overlap(StoredFile file, StoredFile other) {
    if (file.last() < other.first() || other.last() < file.first()) {
      return false;
    }
    PartIndex one = file.ticks().index();
    PartIndex two = other.ticks().index();
    return one.symbols() <= two.symbols() ? overlap(one, two) : overlap(two, one);
  }

  private static boolean overlap(PartIndex fewer, PartIndex more) {
    for (int symbol = 0; symbol < fewer.symbols(); symbol++) {
      int same = more.numberOf(fewer.symbol(symbol));
      if (same >= 0) {
        Tally one = fewer.tally(symbol);
        Tally two = more.tally(same);
        if (one.first() <= two.last() && two.first() <= one.last()) {
          return true;
        }
      }
    }
    return false;
  }
}
