package wick.bars;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.Limits;
import wick.data.MappedRows;
import wick.data.Names;
import wick.data.Resources;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Spans;
import wick.data.SymbolColumn;
import wick.data.Text;
import wick.data.Type;
import wick.data.WickException;
import wick.sort.Order;
import wick.sort.SortKey;
import wick.sort.Sorter;

/// Makes bars from rows that come from several threads, in any order and any number.
///
/// Rows have `time`, `sym`, the key column and whatever the aggregates read. The bars have `time`
/// (their start), [#KEY] and the aggregates' results.
public final class BarBuilder implements AutoCloseable {
  /// The symbol column that bars are grouped by. Its space keeps it apart from any file's column.
  public static final String KEY = "bar key";

  /// Bars that rows have passed by leave in lots small enough to stay in the cache.
  private static final int LOT_BARS = 8192;

  private static final int BYTES_A_COLUMN = 32;

  private final WindowRule rule;
  private final List<Aggregate> aggregates;
  private final Batch template;
  private final Schema results;
  private final Resources resources;
  private final Sorter sorter;
  private final Spans spans = new Spans();

  public BarBuilder(
      WindowRule rule, List<Aggregate> aggregates, Dictionary symbols, Resources resources) {
    this.rule = rule;
    this.aggregates = aggregates;
    this.resources = resources;
    this.template = Batch.empty(schema(aggregates, Aggregate::state), symbols);
    this.results = schema(aggregates, Aggregate::results);
    this.sorter =
        new Sorter(
            template, new SortKey(Order.SYM, KEY, Names.TIME, null), Long.MAX_VALUE, resources);
  }

  /// The columns of the bars.
  public Schema schema() {
    return results;
  }

  static Schema schema(List<Aggregate> aggregates, Function<Aggregate, List<Field>> columns) {
    List<Field> fields =
        new ArrayList<>(List.of(new Field(Names.TIME, Type.TIME), new Field(KEY, Type.SYMBOL)));
    aggregates.forEach(aggregate -> fields.addAll(columns.apply(aggregate)));
    return new Schema(fields);
  }

  /// A way in for one thread.
  public Lane lane() {
    return new Lane();
  }

  /// About how many bars [#bars] gives.
  public long roughBars(Fill fill) {
    if (fill == Fill.NONE) {
      return sorter.rows();
    }
    long[] triples = spans.drain();
    spans.addAll(triples);
    double bars = 0;
    for (int at = 0; at < triples.length; at += 3) {
      bars +=
          1 + ((double) triples[at + 2] - (double) triples[at + 1]) / (double) rule.roughNanos();
    }
    return (long) bars;
  }

  /// The bars by key and time, once every lane is finished. Closing them closes this builder.
  public Rows bars(Fill fill) {
    long filled = roughBars(fill) - sorter.rows();
    if (filled > Limits.FILLED_BARS) {
      throw new WickException(
          Text.format(
              "--fill would add about %,d bars, and the limit is %,d", filled, Limits.FILLED_BARS),
          "ask for longer bars, or a shorter span with --from and --to");
    }
    Rows partial = sorter.sorted();
    Rows whole = new MappedRows(partial, results, partial.timeUnit(), this::finish);
    return fill == Fill.NONE
        ? whole
        : new FilledRows(whole, rule, aggregates, fill, resources.threads());
  }

  /// Merges each bar's parts, which sorting has brought together.
  private Batch finish(Batch state) {
    long[] starts = state.longs(Names.TIME);
    int[] keys = state.symbols(KEY).codes();
    int[] firsts = new int[state.rows()];
    int[] into = new int[state.rows()];
    int[] from = new int[state.rows()];
    int bars = 0;
    int merges = 0;
    for (int row = 0; row < state.rows(); row++) {
      if (row > 0 && starts[row] == starts[row - 1] && keys[row] == keys[row - 1]) {
        into[merges] = firsts[bars - 1];
        from[merges++] = row;
      } else {
        firsts[bars++] = row;
      }
    }

    for (Aggregate aggregate : aggregates) {
      aggregate.merge(state, into, state, from, merges);
    }
    Batch all = results(results, aggregates, state);
    return merges == 0 ? all : all.select(firsts, bars);
  }

  /// A view of whole bars' state as their results.
  static Batch results(Schema schema, List<Aggregate> aggregates, Batch state) {
    List<Column> columns = new ArrayList<>(List.of(state.column(Names.TIME), state.column(KEY)));
    aggregates.forEach(aggregate -> columns.addAll(aggregate.finish(state)));
    return new Batch(schema, columns, state.rows());
  }

  @Override
  public void close() {
    sorter.close();
  }

  /// One thread's rows.
  public final class Lane implements BarSink {
    private final PartialBars bars =
        new PartialBars(rule, aggregates, template.symbols(KEY).dictionary());
    private final Sorter.Lane out = sorter.lane();
    private final long mostBars =
        resources.memoryBytes() / resources.threads() / BYTES_A_COLUMN / template.schema().size();

    private Lane() {}

    @Override
    public void add(Batch batch, SymbolColumn keys, int order) {
      bars.add(batch, keys, order);
      flushIfDue();
    }

    @Override
    public void addParts(Batch parts, SymbolColumn keys, int order) {
      bars.addParts(parts, keys, order);
      flushIfDue();
    }

    private void flushIfDue() {
      BarTable table = bars.table();
      // Each key's latest bar is cut in two by a flush, so those must be a small part of the lot.
      long lot = table.isRevisited() ? mostBars : Math.max(LOT_BARS, 16L * table.keyCount());
      if (table.state().rows() >= Math.min(lot, mostBars)) {
        flush();
      }
    }

    public void finish() {
      flush();
      out.finish();
    }

    private void flush() {
      Batch state = bars.state();
      synchronized (spans) {
        spans.add(state.symbols(KEY).codes(), state.longs(Names.TIME), state.rows());
      }
      out.add(state);
      bars.table().clear();
    }
  }
}
