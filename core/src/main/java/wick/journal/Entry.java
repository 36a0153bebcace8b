package wick.journal;

import java.util.List;

/// Where one write is in the journal.
///
/// @param segment the position at which its segment starts
/// @param position that of its values
/// @param checksum theirs, as they were when the whole frame was checked
/// @param rowsBefore the rows of the table's earlier entries, from some start on
public record Entry(
    Heading heading,
    int rows,
    long segment,
    long position,
    int bytes,
    int checksum,
    long rowsBefore) {
  public long end() {
    return position + bytes;
  }

  /// Those of some entries, which are in order, that end after `position`.
  public static List<Entry> after(List<Entry> entries, long position) {
    return entries.subList(countUpTo(entries, position), entries.size());
  }

  /// The others.
  public static List<Entry> upTo(List<Entry> entries, long position) {
    return entries.subList(0, countUpTo(entries, position));
  }

  private static int countUpTo(List<Entry> entries, long position) {
    int low = 0;
    for (int high = entries.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (entries.get(middle).end() <= position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /// The rows of some neighbouring entries of one table.
  public static long rows(List<Entry> entries) {
    return entries.isEmpty()
        ? 0
        : entries.getLast().rowsBefore + entries.getLast().rows - entries.getFirst().rowsBefore;
  }
}
