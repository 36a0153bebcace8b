package wick.flux.store;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.InOrder;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.SymbolColumn;
import wick.flux.table.FluxTable;
import wick.flux.table.TableCursor;
import wick.flux.table.TableHead;

/// Rows that are sorted by series, given out one series after another.
final class SeriesRows implements AutoCloseable {
  private final List<String> by;
  private final Supplier<@Nullable Batch> batches;
  private final Runnable release;
  private @Nullable Batch batch;
  private int at;
  private int @Nullable [] codes;

  private SeriesRows(List<String> by, Supplier<@Nullable Batch> batches, Runnable release) {
    this.by = by;
    this.batches = batches;
    this.release = release;
  }

  static SeriesRows of(List<String> by, List<Batch> batches) {
    Iterator<Batch> rest = batches.iterator();
    return new SeriesRows(by, () -> rest.hasNext() ? rest.next() : null, () -> {});
  }

  static SeriesRows of(List<String> by, Rows rows, Resources resources, Runnable release) {
    InOrder<Batch> batches = InOrder.map(rows, resources.threads(), batch -> batch);
    return new SeriesRows(
        by,
        () -> {
          resources.checkpoint().run();
          return batches.next();
        },
        () -> {
          batches.close();
          release.run();
        });
  }

  /// Passes over what is left of this series, and gives the next one's tags, or null after the
  /// last. A tag that it lacks is empty.
  @Nullable List<String> nextSeries() {
    Batch rows;
    while ((rows = current()) != null && isOfThisSeries(rows)) {
      at = endOfSeries(rows);
    }
    if (rows == null) {
      return null;
    }
    List<SymbolColumn> columns = by.stream().map(rows::symbols).toList();
    codes = columns.stream().mapToInt(column -> column.codes()[at]).toArray();
    return columns.stream().map(column -> column.dictionary().text(column.codes()[at])).toList();
  }

  /// More rows of this series, or null.
  @Nullable Batch next() {
    Batch rows = current();
    if (rows == null || !isOfThisSeries(rows)) {
      return null;
    }
    int from = at;
    at = endOfSeries(rows);
    if (at - from == rows.rows()) {
      return rows;
    }
    Batch part = rows.emptyCopy();
    part.append(rows, from, at);
    return part;
  }

  /// For a reader that does not go by series.
  @Nullable Batch nextOfAnySeries() {
    return batches.get();
  }

  /// A table for each series, apart from those for which `maker` gives null or no rows.
  TableCursor tables(Function<List<String>, @Nullable FluxTable> maker) {
    return new TableCursor() {
      @Override
      public @Nullable FluxTable next() {
        for (List<String> series; (series = nextSeries()) != null; ) {
          FluxTable table = maker.apply(series);
          if (table != null && !table.isEmpty()) {
            return table;
          }
        }
        return null;
      }

      @Override
      public void close() {
        SeriesRows.this.close();
      }
    };
  }

  /// A table of this series' rows, changed as they are read.
  FluxTable table(TableHead head, UnaryOperator<Batch> change) {
    return new FluxTable(
        head,
        () -> {
          Batch rows = next();
          return rows == null ? null : change.apply(rows);
        });
  }

  private @Nullable Batch current() {
    while (batch == null || at == batch.rows()) {
      batch = batches.get();
      at = 0;
      if (batch == null) {
        return null;
      }
    }
    return batch;
  }

  private boolean isOfThisSeries(Batch rows) {
    int[] known = codes;
    return known != null
        && IntStream.range(0, known.length)
            .allMatch(index -> rows.symbols(by.get(index)).codes()[at] == known[index]);
  }

  private int endOfSeries(Batch rows) {
    int end = rows.rows();
    for (String column : by) {
      end = SymbolColumn.endOfRun(rows.symbols(column).codes(), at, end);
    }
    return end;
  }

  @Override
  public void close() {
    release.run();
  }
}
