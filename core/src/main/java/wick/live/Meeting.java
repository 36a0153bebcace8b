package wick.live;

import static java.util.Objects.requireNonNullElse;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import wick.data.Batch;
import wick.data.Names;
import wick.store.Scribe;
import wick.store.Slice;
import wick.store.StoredFile;

/// The stored rows that share a symbol and a time with some that arrive. There are seldom any.
final class Meeting {
  private final Scribe scribe;
  private final Moments moments;

  /// File by file, and in each file's order.
  private final Batch rows;

  /// The files that have some, by the first of their rows here.
  private final NavigableMap<Integer, StoredFile> sources = new TreeMap<>();

  /// @param files in the order of their ties
  Meeting(Scribe scribe, List<StoredFile> files, Batch arriving) {
    this.scribe = scribe;
    this.moments = new Moments(arriving);
    this.rows = arriving.emptyCopy();
    Batch whole = arriving.emptyCopy();
    Batch places =
        Batch.empty(arriving.schema().project(List.of(Names.TIME, Names.SYM)), scribe.symbols());
    for (Slice slice : files.isEmpty() ? List.<Slice>of() : Slice.of(files, moments.extent())) {
      if (slice.hasSegment(scribe.symbols(), moments::has)) {
        places.clear();
        scribe.read(slice, places);
        int[] matches = moments.matches(places);
        if (matches.length > 0) {
          whole.clear();
          scribe.read(slice, whole);
          add(slice.file(), whole.select(matches, matches.length));
        }
      }
    }
  }

  private void add(StoredFile file, Batch met) {
    if (sources.isEmpty() || !sources.lastEntry().getValue().name().equals(file.name())) {
      sources.put(rows.rows(), file);
    }
    rows.append(met, 0, met.rows());
  }

  Batch rows() {
    return rows;
  }

  /// Writes again each file that has a changed row, and gives the new files by the old one's name.
  ///
  /// @param values has these rows as they are to be, from `offset` on
  /// @param changed counts as `values` does, and so does `dropped`
  Map<String, List<StoredFile>> rewrite(
      Batch values, int offset, BitSet changed, boolean[] dropped) {
    Map<String, List<StoredFile>> rewritten = new HashMap<>();
    sources.forEach((first, file) -> {
      int end = requireNonNullElse(sources.higherKey(first), rows.rows());
      if (!changed.get(offset + first, offset + end).isEmpty()) {
        Batch all = scribe.read(List.of(file));
        boolean[] gone = new boolean[all.rows()];
        int from = offset + first;
        for (int row : moments.matches(all)) {
          for (int column = 0; column < all.schema().size(); column++) {
            all.column(column).copy(values.column(column), from, from + 1, row);
          }
          gone[row] = dropped[from++];
        }
        rewritten.put(file.name(), scribe.write(all.without(gone)));
      }
    });
    return rewritten;
  }
}
