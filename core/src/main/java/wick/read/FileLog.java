package wick.read;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import wick.data.Spill;
import wick.data.Times;
import wick.read.layout.Reading;

/// What a scan has learnt of each chunk of one file. Thread-safe.
final class FileLog {
  /// One chunk's lines, how its times run in file order, and its bad rows.
  record Entry(
      int lines,
      int rows,
      long first,
      long last,
      long earliest,
      boolean rises,
      boolean falls,
      int badRows,
      Spill.@Nullable Page rejects) {

    static Entry of(int lines, long[] times, int rows, int badRows, Spill.@Nullable Page rejects) {
      if (rows == 0) {
        return new Entry(lines, 0, 0, 0, Long.MAX_VALUE, false, false, badRows, rejects);
      }
      int row = Times.endOfRise(times, 0, rows);
      boolean falls = row < rows;
      boolean rises = times[row - 1] > times[0];
      long earliest = times[0];
      for (; row < rows; row++) {
        rises |= times[row] > times[row - 1];
        earliest = Math.min(earliest, times[row]);
      }
      return new Entry(
          lines, rows, times[0], times[rows - 1], earliest, rises, falls, badRows, rejects);
    }
  }

  private final SortedMap<Integer, Entry> entries = new TreeMap<>();
  private final long linesAbove;

  FileLog(Reading reading) {
    linesAbove = reading.text() == null ? 0 : reading.text().dataLine();
  }

  synchronized void put(int chunk, Entry entry) {
    entries.put(chunk, entry);
  }

  synchronized List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  /// The number, from 1, of a chunk's first line. All chunks before it must be logged.
  synchronized long firstLine(int chunk) {
    return 1 + linesAbove + entries.headMap(chunk).values().stream().mapToLong(Entry::lines).sum();
  }

  /// Whether time falls and never rises, over the whole file.
  boolean runsNewestFirst() {
    boolean falls = false;
    Entry before = null;
    for (Entry entry : entries()) {
      if (entry.rows() > 0) {
        if (entry.rises() || (before != null && entry.first() > before.last())) {
          return false;
        }
        falls |= entry.falls() || (before != null && entry.first() < before.last());
        before = entry;
      }
    }
    return falls;
  }
}
