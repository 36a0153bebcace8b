package wick.query;

import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wick.bars.GroupKeys;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.sort.Sorter;
import wick.sort.Ties;

/// Keeps the last tick of each symbol, or of each set of `--by` columns.
final class LastTarget implements TicksTarget {
  private final Schema kept;
  private final Schema shown;
  private final Query query;
  private final Dictionary symbols;
  private final GroupKeys keys;

  /// The last rows of the lanes that have finished, with [Ties#COLUMN].
  private Batch found;

  LastTarget(QuerySource source, List<String> columns, Query query) {
    this.kept =
        source
            .schema()
            .project(
                Stream.of(List.of(Names.TIME, Names.SYM), query.by(), columns)
                    .flatMap(List::stream)
                    .distinct()
                    .toList());
    this.shown = kept.project(columns);
    this.query = query;
    this.symbols = source.symbols();
    this.keys = new GroupKeys(query.by(), symbols);
    this.found = Batch.empty(kept.with(Ties.COLUMN), symbols);
  }

  @Override
  public Lane lane() {
    return new Lane() {
      private final Latest latest = new Latest();
      private Batch candidates = Batch.empty(kept.with(Ties.COLUMN), symbols);
      private int mostCandidates;

      @Override
      public void add(Batch batch, int order) {
        Batch last = latest.of(batch.project(kept));
        candidates.append(
            last.with(Ties.COLUMN, LongColumn.filled(last.rows(), order)), 0, last.rows());
        if (candidates.rows() > mostCandidates) {
          candidates = latest.of(candidates);
          mostCandidates = 4 * candidates.rows() + 1024;
        }
      }

      @Override
      public void finish() {
        synchronized (LastTarget.this) {
          found.append(candidates, 0, candidates.rows());
          found = latest.of(found);
        }
      }
    };
  }

  /// Picks each key's last row. For one thread.
  private final class Latest {
    private final Function<Batch, SymbolColumn> joiner = keys.joiner();

    /// For each key, its last row so far plus one. All zero between batches.
    private int[] lastRows = {};

    Batch of(Batch batch) {
      int[] rowKeys = joiner.apply(batch).codes();
      int[] codes = batch.symbols(Names.SYM).codes();
      long[] times = batch.longs(Names.TIME);
      long[] ties = batch.schema().has(Ties.COLUMN.name()) ? batch.longs(Ties.COLUMN.name()) : null;
      lastRows = lastRows.length < symbols.size() ? new int[2 * symbols.size()] : lastRows;
      int[] seen = new int[Math.min(batch.rows(), lastRows.length)];
      int count = 0;
      for (int row = batch.rows() - 1; row >= 0; row--) {
        int last = lastRows[rowKeys[row]] - 1;
        if (last < 0) {
          seen[count++] = rowKeys[row];
        }
        if (last < 0
            || times[row] > times[last]
            || (times[row] == times[last] && isLater(codes, ties, row, last))) {
          lastRows[rowKeys[row]] = row + 1;
        }
      }
      for (int at = 0; at < count; at++) {
        int key = seen[at];
        seen[at] = lastRows[key] - 1;
        lastRows[key] = 0;
      }
      Arrays.sort(seen, 0, count);
      return batch.select(seen, count);
    }

    private boolean isLater(int[] codes, long @Nullable [] ties, int row, int other) {
      return codes[row] == codes[other]
          ? ties != null && ties[row] > ties[other]
          : symbols.compare(codes[row], codes[other]) > 0;
    }
  }

  /// The symbols that have a tick so far.
  Set<String> symbolsFound() {
    return Arrays.stream(found.symbols(Names.SYM).codes(), 0, found.rows())
        .mapToObj(symbols::text)
        .collect(toSet());
  }

  @Override
  public long rows() {
    return found.rows();
  }

  @Override
  public Rows ticks() {
    Batch sorted = sorted();
    return Rows.of(shown, sorted.refine(TimeUnit.MILLISECONDS), List.of(sorted));
  }

  Batch sorted() {
    int[] order = Sorter.order(found, Ties.key(query.order()));
    return (order == null ? found : found.select(order, found.rows())).project(shown);
  }

  @Override
  public void close() {}
}
