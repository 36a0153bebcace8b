package wick.store;

import static java.util.stream.Collectors.groupingBy;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import wick.data.Interval;
import wick.data.Text;

/// Says how much of a table some slices are.
final class Explanation {
  private record Place(Part part, int number) {}

  private Explanation() {}

  static String of(Snapshot table, List<Slice> slices) {
    StringJoiner parts = new StringJoiner(", and ", ": ", ".").setEmptyValue(".");
    new TreeMap<>(slices.stream().collect(groupingBy(slice -> slice.part().width())))
        .forEach((width, some) -> parts.add(ofOneKind(width, some)));
    return Text.format(
        "Read %,d of %s and %,d of %s of %s, version %d%s",
        slices.stream().map(slice -> slice.file().partition()).distinct().count(),
        Text.count(
            table.files().stream().map(StoredFile::partition).distinct().count(), "partition"),
        slices.stream().map(slice -> slice.file().name()).distinct().count(),
        Text.count(table.files().size(), "file"),
        table.name(),
        table.version(),
        parts);
  }

  private static String ofOneKind(long width, List<Slice> slices) {
    Set<Place> pages = new HashSet<>();
    Set<Place> segments = new HashSet<>();
    long rows = 0;
    for (Slice slice : slices) {
      pages.add(new Place(slice.part(), slice.page()));
      for (int segment = slice.from; segment < slice.to; segment++) {
        rows += segments.add(new Place(slice.part(), segment)) ? slice.index.rows(segment) : 0;
      }
    }
    return Text.format(
        "%s in %s of %s",
        Text.count(rows, "row"),
        Text.count(pages.size(), "page"),
        width == Part.TICKS ? "ticks" : Interval.ofNanos(width) + " summaries");
  }
}
