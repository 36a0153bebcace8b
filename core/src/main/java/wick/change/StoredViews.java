package wick.change;

import static java.util.stream.Collectors.groupingBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Names;
import wick.data.SymbolColumn;
import wick.data.Text;
import wick.data.WickException;
import wick.query.RowTest;
import wick.store.Rewriter;
import wick.store.Slice;
import wick.store.Snapshot;
import wick.store.StoredFile;
import wick.store.TableDefinition;
import wick.store.TableScan;

/// Refuses files that give another view of the ticks that a table has in their span.
///
/// The stored rows themselves show their view, so no delete or restore can outdate the check.
final class StoredViews {
  static final String BY_A_NEW_COLUMN =
      "keep them apart with a column of your own, as in --set feed=NAME --by feed,sym";

  private final Snapshot table;
  private final TableDefinition definition;
  private final Rewriter rewriter;

  StoredViews(Snapshot table, TableDefinition definition, Rewriter rewriter) {
    this.table = table;
    this.definition = definition;
    this.rewriter = rewriter;
  }

  void check(List<StoredFile> stored, List<Arrivals.Arrival> arrivals) {
    arrivals.stream()
        .collect(groupingBy(Arrivals.Arrival::view, LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(files -> checkOneView(stored, files));
  }

  private void checkOneView(List<StoredFile> stored, List<Arrivals.Arrival> files) {
    Arrivals.View view = files.getFirst().view();
    Coverage coverage = new Coverage(files, definition.by(), rewriter.symbols());
    // With a key, a file may well bring just some of the columns.
    List<String> compared =
        definition.key() != null
            ? List.of()
            : rewriter.form().shown().names().stream()
                .filter(column -> !definition.by().contains(column))
                .toList();
    Map<Integer, Set<String>> filled = new ConcurrentSkipListMap<>();
    try (TableScan scan = rewriter.scan()) {
      scan.run(
          Slice.of(stored, coverage.extent()),
          rewriter.form().view(),
          () -> {
            List<RowTest> inside =
                coverage.isWholeExtent() ? List.of() : List.of(coverage.test(true));
            return (_, _, batch) -> {
              Batch rows = RowTest.filter(batch, inside);
              int[] codes = rows.symbols(Names.SYM).codes();
              for (int from = 0, to; from < rows.rows(); from = to) {
                to = SymbolColumn.endOfRun(codes, from, rows.rows());
                checkMarkets(files, rows, from, to);
                noteFilled(
                    rows,
                    from,
                    to,
                    compared,
                    filled.computeIfAbsent(codes[from], _ -> ConcurrentHashMap.newKeySet()));
              }
            };
          });
    }
    filled.forEach((symbol, columns) -> {
      for (String column : compared) {
        if (columns.contains(column)
            ? !view.columns().contains(column)
            : view.filled().contains(column)) {
          throw refusal(
              files,
              symbol,
              "only "
                  + (columns.contains(column) ? "the table's rows have" : "the file has")
                  + " the column "
                  + column,
              parting(files.getFirst(), column));
        }
      }
    });
  }

  /// A column that would keep a file apart from the table's rows, which differ in `column`.
  private @Nullable String parting(Arrivals.Arrival file, String column) {
    String layout = table.form().layout();
    if (table.form().view().has(Names.LAYOUT)
        || (layout != null && !layout.equals(file.layout()))) {
      return Names.LAYOUT;
    }
    return file.view().constants().contains(column) ? column : null;
  }

  private static void noteFilled(
      Batch rows, int from, int to, List<String> columns, Set<String> filled) {
    for (String name : columns) {
      Column column = rows.column(name);
      if (!filled.contains(name)
          && IntStream.range(from, to).anyMatch(row -> !column.isNull(row))) {
        filled.add(name);
      }
    }
  }

  private void checkMarkets(List<Arrivals.Arrival> files, Batch rows, int from, int to) {
    files
        .getFirst()
        .view()
        .markets()
        .forEach((column, own) -> {
          SymbolColumn values = rows.symbols(column);
          for (int row = from; row < to; row = SymbolColumn.endOfRun(values.codes(), row, to)) {
            String value = values.dictionary().text(values.codes()[row]);
            if (!own.contains(value)) {
              throw refusal(
                  files,
                  rows.symbols(Names.SYM).codes()[row],
                  "their " + column + " differs",
                  column);
            }
          }
        });
  }

  private WickException refusal(
      List<Arrivals.Arrival> files, int symbol, String difference, @Nullable String column) {
    String file =
        files.stream()
            .filter(arrival ->
                IntStream.range(0, arrival.symbols().length / 3)
                    .anyMatch(at -> arrival.symbols()[3 * at] == symbol))
            .findFirst()
            .orElse(files.getFirst())
            .file();
    return new WickException(
        Text.format(
            "%s and the table %s both have %s at the same times, but %s, so they may be two views of the same ticks",
            file, table.name(), Text.quote(rewriter.symbols().text(symbol)), difference),
        (column == null ? BY_A_NEW_COLUMN : "keep them apart with --by " + column + ",sym")
            + ", put the file's in place of the table's with --replace, or count both with --append");
  }
}
