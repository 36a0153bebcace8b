package wick.bars;

import java.util.Arrays;
import java.util.List;
import wick.data.Batch;
import wick.data.Dictionary;
import wick.data.Names;
import wick.data.SymbolColumn;
import wick.sort.Order;
import wick.sort.SortKey;
import wick.sort.Sorter;

/// Partial bars in memory, as rows of `time`, [BarBuilder#KEY] and the aggregates' state. For one
/// thread.
public final class PartialBars implements BarSink {
  private final List<Aggregate> aggregates;
  private final List<Aggregate.Folder> folders;
  private final BarTable table;
  private final Runs runs = new Runs();

  public PartialBars(WindowRule rule, List<Aggregate> aggregates, Dictionary symbols) {
    this.aggregates = aggregates;
    this.folders = aggregates.stream().map(Aggregate::folder).toList();
    this.table =
        new BarTable(rule, Batch.empty(BarBuilder.schema(aggregates, Aggregate::state), symbols));
  }

  @Override
  public void add(Batch ticks, SymbolColumn keys, int order) {
    assign(ticks, keys);
    runs.order = order;
    for (Aggregate.Folder folder : folders) {
      folder.fold(ticks, runs, state());
    }
  }

  @Override
  public void addParts(Batch parts, SymbolColumn keys, int order) {
    assign(parts, keys);
    int[] into = new int[parts.rows()];
    for (int run = 0; run < runs.count; run++) {
      Arrays.fill(into, runs.bounds[run], runs.bounds[run + 1], runs.slots[run]);
    }
    int[] from = Batch.allRows(parts.rows());
    Batch tied = Ohlc.withTies(parts, order);
    for (Aggregate aggregate : aggregates) {
      aggregate.merge(state(), into, tied, from, from.length);
    }
  }

  private void assign(Batch rows, SymbolColumn keys) {
    table.assign(
        rows.longs(Names.TIME), keys.codes(), rows.symbols(Names.SYM).codes(), rows.rows(), runs);
  }

  /// The bars, in the order that they were opened.
  public Batch state() {
    return table.state();
  }

  /// Makes room for so many bars at once, which is cheaper than growing.
  public void reserve(int bars) {
    int rows = state().rows();
    state().resize(Math.max(rows, bars));
    state().resize(rows);
  }

  /// Takes the bars for whole, gives them by key and time, and starts afresh.
  public Batch finish() {
    Batch view =
        BarBuilder.results(BarBuilder.schema(aggregates, Aggregate::results), aggregates, state());
    int[] order = Sorter.order(view, new SortKey(Order.SYM, BarBuilder.KEY, Names.TIME, null));
    Batch bars = view.emptyCopy();
    if (order == null) {
      bars.append(view, 0, view.rows());
    } else {
      bars.gather(view, order, order.length);
    }
    table.clear();
    return bars;
  }

  BarTable table() {
    return table;
  }
}
