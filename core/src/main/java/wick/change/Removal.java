package wick.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import wick.data.Batch;
import wick.data.Names;
import wick.data.SymbolColumn;
import wick.query.RowTest;
import wick.store.Extent;
import wick.store.FileOverlaps;
import wick.store.Rewriter;
import wick.store.Slice;
import wick.store.Span;
import wick.store.StoredFile;
import wick.store.TableScan;

/// Takes the rows of an extent that pass some tests out of a table's files.
///
/// @param tests gives new ones for each thread
record Removal(Rewriter rewriter, Extent extent, Supplier<List<RowTest>> tests) {
  /// The files afterwards. One that loses no row is kept as it is.
  ///
  /// @param suspects those of `files` that may have such rows
  List<StoredFile> apply(List<StoredFile> files, List<StoredFile> suspects) {
    // Such a file is not even read, so that a damaged one can be got rid of.
    List<StoredFile> covered =
        tests.get().isEmpty() ? suspects.stream().filter(extent::covers).toList() : List.of();
    List<StoredFile> rest = StoredFile.without(files, covered);
    List<StoredFile> changed =
        FileOverlaps.closure(rest, withMatches(StoredFile.without(suspects, covered)));
    return rewriter.replace(rest, changed, rewriter.copy(changed, this::without));
  }

  private List<StoredFile> withMatches(List<StoredFile> files) {
    Set<String> names = ConcurrentHashMap.newKeySet();
    try (TableScan scan = rewriter.scan()) {
      scan.run(
          Slice.of(files, extent),
          rewriter.form().view(),
          () -> {
            List<RowTest> own = tests.get();
            return (slice, _, batch) -> {
              if (!names.contains(slice.file().name()) && RowTest.filter(batch, own).rows() > 0) {
                names.add(slice.file().name());
              }
            };
          });
    }
    return files.stream().filter(file -> names.contains(file.name())).toList();
  }

  private Batch without(Batch batch) {
    List<RowTest> all = new ArrayList<>(List.of(this::narrowToExtent));
    all.addAll(tests.get());
    return batch.without(RowTest.mark(batch, all));
  }

  private int narrowToExtent(Batch batch, int[] rows, int count) {
    SymbolColumn symbols = batch.symbols(Names.SYM);
    long[] times = batch.longs(Names.TIME);
    int kept = 0;
    Span span = null;
    for (int at = 0, code = -1; at < count; at++) {
      int row = rows[at];
      if (symbols.codes()[row] != code) {
        code = symbols.codes()[row];
        span = extent.spanOf(symbols.dictionary().text(code));
      }
      if (span != null && span.holds(times[row])) {
        rows[kept++] = row;
      }
    }
    return kept;
  }
}
