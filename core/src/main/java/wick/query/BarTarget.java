package wick.query;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import wick.bars.Aggregate;
import wick.bars.BarBuilder;
import wick.bars.BarSink;
import wick.bars.GroupKeys;
import wick.bars.PartialBars;
import wick.bars.Window;
import wick.bars.WindowRule;
import wick.data.Batch;
import wick.data.DoubleColumn;
import wick.data.Edge;
import wick.data.Field;
import wick.data.InOrder;
import wick.data.Interval;
import wick.data.MappedRows;
import wick.data.Names;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.SymbolColumn;
import wick.data.Times;
import wick.data.Type;
import wick.sort.Order;
import wick.sort.SortKey;
import wick.sort.Sorter;

/// Folds ticks into the bars that a query asks for.
final class BarTarget implements Target {
  private final QuerySource source;
  private final Query query;
  private final BarRequest request;
  private final BarInputs inputs;
  private final WindowRule rule;
  private final List<Aggregate> aggregates;
  private final GroupKeys keys;
  private final BarBuilder builder;
  private final LongAdder unpriced = new LongAdder();
  private volatile boolean tradesSeen;

  BarTarget(QuerySource source, Query query, BarInputs inputs, WindowRule rule) {
    this.source = source;
    this.query = query;
    this.request = requireNonNull(query.bars());
    this.inputs = inputs;
    this.rule = rule;
    this.keys = new GroupKeys(query.by(), source.symbols());
    this.aggregates = inputs.aggregates(source);
    this.builder = new BarBuilder(rule, aggregates, source.symbols(), source.resources());
  }

  /// The columns of the bars.
  static Schema schema(List<String> by, BarInputs inputs, QuerySource source) {
    List<Field> fields = new ArrayList<>(List.of(new Field(Names.TIME, Type.TIME)));
    by.forEach(name -> fields.add(new Field(name, Type.SYMBOL)));
    inputs.aggregates(source).forEach(aggregate -> fields.addAll(aggregate.results()));
    return new Schema(fields);
  }

  /// A lane that also takes summaries.
  interface BarLane extends Lane {
    void addParts(Batch parts, int order);
  }

  @Override
  public BarLane lane() {
    BarBuilder.Lane lane = builder.lane();
    return laneTo(lane, lane::finish);
  }

  private BarLane laneTo(BarSink lane, Runnable finish) {
    Function<Batch, SymbolColumn> joiner = keys.joiner();
    UnaryOperator<Batch> completer = inputs.completer();
    return new BarLane() {
      @Override
      public void add(Batch batch, int order) {
        Batch priced = withPrices(completer.apply(batch));
        lane.add(priced, joiner.apply(priced), order);
      }

      @Override
      public void addParts(Batch parts, int order) {
        lane.addParts(parts, joiner.apply(parts), order);
      }

      @Override
      public void finish() {
        finish.run();
      }
    };
  }

  /// Leaves out ticks with no price, and input bars that had no ticks.
  private Batch withPrices(Batch batch) {
    if (!inputs.prices().contains(Names.PRICE) && batch.schema().has(Names.PRICE)) {
      tradesSeen = tradesSeen || batch.column(Names.PRICE).nulls(batch.rows()) < batch.rows();
    }
    List<RowTest> tests = new ArrayList<>();
    for (String column : inputs.prices()) {
      double[] prices = batch.doubles(column);
      if (DoubleColumn.firstNull(prices, 0, batch.rows()) < batch.rows()) {
        tests.add(RowTest.of(_ -> row -> !Double.isNaN(prices[row])));
      }
    }
    CandleInputs candles = inputs.candles();
    String count = candles == null ? null : candles.count();
    if (count != null) {
      long[] counts = batch.longs(count);
      tests.add(RowTest.of(_ -> row -> counts[row] != 0));
    }
    Batch priced = RowTest.filter(batch, tests);
    unpriced.add(batch.rows() - priced.rows());
    return priced;
  }

  /// Whether a row had a `price` although the bars were made from another column.
  boolean tradesSeen() {
    return tradesSeen;
  }

  /// How many rows added nothing, for want of a price.
  long unpriced() {
    return unpriced.sum();
  }

  long roughRows() {
    return builder.roughBars(request.fill());
  }

  /// The bars, with the columns of `shown`.
  Rows bars(Schema shown) {
    return presented(builder.bars(request.fill()), shown);
  }

  /// Some rows, which `feed` gives to a lane.
  record Share(long roughBars, Consumer<BarLane> feed) {}

  /// The same with no fill, from shares of the rows that have no bar in common and come in the
  /// order of their bars. Each is folded only when its turn comes, and nothing has to be spilled.
  Rows bars(Schema shown, List<Share> shares) {
    Queue<PartialBars> idle = new ConcurrentLinkedQueue<>();
    List<Supplier<Batch>> pieces = new ArrayList<>();
    for (Share share : shares) {
      pieces.add(() -> {
        PartialBars used = idle.poll();
        PartialBars bars =
            used != null ? used : new PartialBars(rule, aggregates, source.symbols());
        bars.reserve(Math.toIntExact(share.roughBars() + share.roughBars() / 8));
        share.feed().accept(laneTo(bars, () -> {}));
        Batch whole = bars.finish();
        idle.add(bars);
        return whole;
      });
    }
    Window any = new Window();
    rule.locate(0, any);
    boolean hasTicksTimes =
        builder.schema().fields().stream().skip(1).anyMatch(field -> field.type() == Type.TIME);
    TimeUnit unit =
        hasTicksTimes ? TimeUnit.NANOSECONDS : Times.refine(TimeUnit.MILLISECONDS, any.start());
    return presented(Rows.ofPieces(builder.schema(), unit, pieces), shown);
  }

  private Rows presented(Rows bars, Schema shown) {
    Interval every = request.every();
    TimeUnit unit =
        request.windows() != null
            ? TimeUnit.NANOSECONDS
            : Times.refine(
                Times.refine(bars.timeUnit(), every == null ? 0 : every.roughNanos()),
                request.offsetNanos());
    Rows labelled = new MappedRows(bars, bars.schema(), unit, this::label);
    Rows ordered = query.order() == Order.TIME ? asOneTape(labelled) : labelled;
    return new MappedRows(ordered, shown, unit, batch -> keys.split(batch).project(shown));
  }

  private Batch label(Batch bars) {
    if (request.label() == Edge.END) {
      long[] times = bars.longs(Names.TIME);
      Window window = new Window();
      for (int row = 0; row < bars.rows(); row++) {
        rule.locate(times[row], window);
        times[row] = window.end();
      }
    }
    return bars;
  }

  private Rows asOneTape(Rows bars) {
    SortKey key = new SortKey(Order.TIME, BarBuilder.KEY, Names.TIME, null);
    Sorter sorter =
        new Sorter(
            Batch.empty(bars.schema(), source.symbols()), key, query.limit(), source.resources());
    try (bars;
        InOrder<Batch> batches = InOrder.map(bars, source.resources().threads(), batch -> batch)) {
      Sorter.Lane lane = sorter.lane();
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        lane.add(batch);
      }
      lane.finish();
      return sorter.sorted();
    } catch (RuntimeException e) {
      sorter.close();
      throw e;
    }
  }

  @Override
  public void close() {
    builder.close();
  }
}
