package wick.parquet;

/// Writes the values of a page as ids in a dictionary: a byte that gives their width, then [Runs].
final class IdEncoder {
  /// Shorter runs, on average, are left for zstd to find.
  private static final int SHORTEST_RUN = 32;

  /// Lets a page open with some short runs.
  private static final int SPARE_RUNS = 16;

  private static final int MOST_RUNS = Cuts.PAGE_ROWS / SHORTEST_RUN + SPARE_RUNS + 1;

  private final KeyDictionary dictionary;
  private final long[] ids = new long[Cuts.PAGE_ROWS];
  private final long[] runKeys = new long[MOST_RUNS];
  private final int[] runLengths = new int[MOST_RUNS];

  IdEncoder(KeyDictionary dictionary) {
    this.dictionary = dictionary;
  }

  /// False, with nothing written, if the dictionary would gain more than `mostNew` entries.
  boolean write(long[] keys, int count, int mostNew, PageBuffer out) {
    int runs = findRuns(keys, count);
    boolean inRuns = runs > 0 && runs <= Math.ceilDiv(count, SHORTEST_RUN);
    if (!dictionary.number(inRuns ? runKeys : keys, inRuns ? runs : count, mostNew, ids)) {
      return false;
    }
    int width = width();
    out.put(width, 1);
    if (inRuns) {
      for (int run = 0; run < runs; run++) {
        Runs.writeRepeated(ids[run], runLengths[run], width, out);
      }
    } else {
      Runs.writePacked(ids, count, width, out);
    }
    return true;
  }

  /// A power of two. That wastes bits, but lets zstd see the patterns in a price's moves, which
  /// tight packing would smear across bytes.
  int width() {
    int width = 1;
    while (dictionary.size() > 1 << width) {
      width *= 2;
    }
    return width;
  }

  /// The number of runs of equal keys, or zero once they prove too short.
  private int findRuns(long[] keys, int count) {
    int runs = 0;
    for (int at = 0; at < count; at += runLengths[runs++]) {
      if (runs > at / SHORTEST_RUN + SPARE_RUNS) {
        return 0;
      }
      runKeys[runs] = keys[at];
      runLengths[runs] = Runs.end(keys, at, count) - at;
    }
    return runs;
  }
}
