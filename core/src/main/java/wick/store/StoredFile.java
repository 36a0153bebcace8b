package wick.store;

import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// A file of ticks, sorted by symbol and time, with its summaries.
///
/// @param id 0 until it is committed
/// @param name its path within the data folder, less the extension
/// @param partition its month, date or year, or its value of the partition column
/// @param form the signature of the [TableForm] that it was written in
/// @param first its earliest time
/// @param summaries the finest first
public record StoredFile(
    long id,
    String name,
    String partition,
    long form,
    long first,
    long last,
    Part ticks,
    List<Part> summaries) {
  public int rows() {
    return ticks.rows();
  }

  public static long rows(List<StoredFile> files) {
    return files.stream().mapToLong(StoredFile::rows).sum();
  }

  static long bytes(List<StoredFile> files) {
    return files.stream().flatMap(file -> file.parts().stream()).mapToLong(Part::bytes).sum();
  }

  /// Those of `files` that are not among `others`.
  public static List<StoredFile> without(List<StoredFile> files, Collection<StoredFile> others) {
    Set<String> names = others.stream().map(StoredFile::name).collect(toSet());
    return files.stream().filter(file -> !names.contains(file.name())).toList();
  }

  public Set<String> symbols() {
    return ticks.index().symbolSet();
  }

  static Map<String, Tally> symbols(List<StoredFile> files) {
    Map<String, Tally> all = new HashMap<>();
    for (StoredFile file : files) {
      PartIndex index = file.ticks().index();
      for (int symbol = 0; symbol < index.symbols(); symbol++) {
        all.merge(index.symbol(symbol), index.tally(symbol), Tally::plus);
      }
    }
    return all;
  }

  /// Whether it holds rows of the journal, for this process's readers alone.
  public boolean isInMemory() {
    return ticks.memory() != null;
  }

  /// Its size, summaries aside.
  public long bytes() {
    return ticks.bytes();
  }

  StoredFile withoutSummaries() {
    return new StoredFile(id, name, partition, form, first, last, ticks, List.of());
  }

  boolean isStaged() {
    return id == 0;
  }

  List<Part> parts() {
    return Stream.concat(Stream.of(ticks), summaries.stream()).toList();
  }

  StoredFile withSummary(Part summary) {
    return new StoredFile(
        id,
        name,
        partition,
        form,
        first,
        last,
        ticks,
        Stream.concat(summaries.stream(), Stream.of(summary)).toList());
  }
}
