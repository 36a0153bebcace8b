package wick.live;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import wick.store.FileOverlaps;
import wick.store.Scribe;
import wick.store.StoredFile;

/// Merges a partition's neighbouring small files once there are several of about one size.
///
/// A row is then written again only a few times, however often its table is flushed.
///
/// @param mostRows what may be merged at once
record SmallFiles(Predicate<StoredFile> mayMerge, int mostRows) {
  private static final int FEWEST = 8;

  /// A file joins those after it once they have this many times its rows.
  private static final int GROWTH = 3;

  /// A file is small if so many of its kind can be merged.
  private static final int SMALL_SHARE = 4;

  private static final int BYTES_A_ROW = 16;

  boolean areAmong(List<StoredFile> files) {
    return !runs(files).isEmpty();
  }

  /// The files, with each merged one in the place of the last of its parts.
  List<StoredFile> merge(List<StoredFile> files, Scribe scribe) {
    List<StoredFile> merged = new ArrayList<>(files);
    for (List<StoredFile> run : runs(files)) {
      merged.addAll(merged.indexOf(run.getLast()), scribe.write(scribe.read(run)));
      merged = new ArrayList<>(StoredFile.without(merged, run));
    }
    return merged;
  }

  private List<List<StoredFile>> runs(List<StoredFile> files) {
    List<List<StoredFile>> runs = new ArrayList<>();
    for (List<StoredFile> partition : FileOverlaps.byPartition(files).values()) {
      for (int end = partition.size(); end > 1; ) {
        int start = startOfRun(partition, end);
        if (start < end) {
          runs.add(partition.subList(start, end));
        }
        end = Math.min(start, end - 1);
      }
    }
    return runs;
  }

  /// The earliest file from which those before `end` are worth merging, or else `end`.
  private int startOfRun(List<StoredFile> files, int end) {
    int start = end;
    long later = 0;
    for (int at = end - 1;
        at >= 0 && isSmall(files.get(at)) && later + weight(files.get(at)) <= mostRows;
        at--) {
      long own = weight(files.get(at));
      boolean isOutgrown = end - at >= FEWEST && GROWTH * own <= later;
      boolean fillsAFile = later > 0 && later + 2 * own > mostRows;
      start = isOutgrown || fillsAFile ? at : start;
      later += own;
    }
    return start;
  }

  private boolean isSmall(StoredFile file) {
    return weight(file) < mostRows / SMALL_SHARE && mayMerge.test(file);
  }

  /// Its rows, or more where they are wide.
  private static long weight(StoredFile file) {
    return Math.max(file.rows(), file.bytes() / BYTES_A_ROW);
  }
}
