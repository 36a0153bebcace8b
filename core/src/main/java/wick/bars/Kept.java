package wick.bars;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Decimals;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Schema;
import wick.data.Text;
import wick.data.Type;
import wick.data.WickException;
import wick.sort.Order;
import wick.sort.SortKey;
import wick.sort.Sorter;

/// A result that needs all of a bar's values at once. Any thread may use it.
///
/// The values stay in memory, up to a limit, and a partial bar holds just the number of its sample.
final class Kept implements OneColumn {
  private static final Field TIE = new Field("\0tie", Type.INTEGER);

  /// Arrays grow ahead of their values, and are copied for sorting.
  private static final int BYTES_A_VALUE = 16;

  private static final int BYTES_A_SAMPLE = 256;

  private final String name;
  private final String column;
  private final Schema kept;
  private final Dictionary symbols;
  private final ToDoubleFunction<Batch> result;
  private final long memoryBytes;
  private final AtomicLong usedBytes = new AtomicLong();
  private final AtomicLong numbers = new AtomicLong();
  private final Map<Long, Batch> samples = new ConcurrentHashMap<>();

  private Kept(
      String name, Schema kept, Dictionary symbols, long bytes, ToDoubleFunction<Batch> result) {
    this.name = name;
    this.column = kept.field(0).name();
    this.kept = kept;
    this.symbols = symbols;
    this.memoryBytes = bytes;
    this.result = result;
  }

  /// The middle value, or the exact mean of the middle two.
  static Kept median(String name, Field column, Dictionary symbols, long memoryBytes) {
    return new Kept(name, Schema.of(column), symbols, memoryBytes, Kept::middle);
  }

  /// Each value counts for the time until the next. Where no time passes, the last is the result.
  static Kept timeAverage(String name, Field column, Dictionary symbols, long memoryBytes) {
    Schema kept =
        Schema.of(column, new Field(Names.TIME, Type.TIME), new Field(Names.SYM, Type.SYMBOL), TIE);
    return new Kept(name, kept, symbols, memoryBytes, Kept::overTime);
  }

  @Override
  public Field result() {
    return new Field(name, Type.DOUBLE);
  }

  @Override
  public List<Field> state() {
    return List.of(new Field(name, Type.INTEGER));
  }

  @Override
  public Folder folder() {
    return (all, runs, state) -> {
      Batch rows =
          (kept.has(TIE.name()) ? all.with(TIE, LongColumn.filled(all.rows(), runs.order)) : all)
              .project(kept);
      Column values = rows.column(column);
      long[] slots = state.longs(name);
      for (int run = 0; run < runs.count; run++) {
        for (int from = runs.bounds[run], to; from < runs.bounds[run + 1]; from = to + 1) {
          to = from;
          while (to < runs.bounds[run + 1] && !values.isNull(to)) {
            to++;
          }
          keep(slots, runs.slots[run], rows, from, to);
        }
      }
    };
  }

  private void keep(long[] slots, int slot, Batch rows, int from, int to) {
    if (from == to) {
      return;
    }
    if (slots[slot] == LongColumn.NULL) {
      slots[slot] = numbers.incrementAndGet();
      samples.put(slots[slot], Batch.empty(kept, symbols));
      usedBytes.addAndGet(BYTES_A_SAMPLE);
    }
    if (usedBytes.addAndGet(bytesOf(to - from)) > memoryBytes) {
      throw new WickException(
          Text.format(
              "%s needs more than the %,d values that it may hold at once",
              Text.quote(name), memoryBytes / bytesOf(1)),
          "ask for shorter bars, a shorter span or fewer symbols");
    }
    requireNonNull(samples.get(slots[slot])).append(rows, from, to);
  }

  private long bytesOf(int rows) {
    return (long) BYTES_A_VALUE * kept.size() * rows;
  }

  /// Takes a partial bar's sample away from it. Null if it has none.
  private @Nullable Batch take(long[] slots, int slot) {
    Batch sample = samples.remove(slots[slot]);
    slots[slot] = LongColumn.NULL;
    if (sample != null) {
      usedBytes.addAndGet(-BYTES_A_SAMPLE - bytesOf(sample.rows()));
    }
    return sample;
  }

  @Override
  public void merge(Batch state, int[] into, Batch parts, int[] from, int count) {
    for (int i = 0; i < count; i++) {
      Batch sample = take(parts.longs(name), from[i]);
      if (sample != null) {
        keep(state.longs(name), into[i], sample, 0, sample.rows());
      }
    }
  }

  @Override
  public List<Column> finish(Batch state) {
    long[] slots = state.longs(name);
    double[] results = new double[state.rows()];
    for (int row = 0; row < results.length; row++) {
      Batch sample = take(slots, row);
      results[row] = sample == null ? Double.NaN : result.applyAsDouble(sample);
    }
    return List.of(new DoubleColumn(results));
  }

  private static double middle(Batch sample) {
    int rows = sample.rows();
    Column values = sample.column(0);
    if (values instanceof DoubleColumn doubles) {
      Arrays.sort(doubles.values(), 0, rows);
    } else {
      Arrays.sort(((LongColumn) values).values(), 0, rows);
    }
    return ExactColumn.decimal(values, (rows - 1) / 2)
        .add(ExactColumn.decimal(values, rows / 2))
        .multiply(BigDecimal.valueOf(5, 1))
        .doubleValue();
  }

  private static double overTime(Batch sample) {
    int[] order = Sorter.order(sample, new SortKey(Order.TIME, Names.SYM, Names.TIME, TIE.name()));
    Batch ticks = order == null ? sample : sample.select(order, order.length);
    int last = ticks.rows() - 1;
    long[] times = ticks.longs(Names.TIME);
    if (times[last] == times[0]) {
      return ExactColumn.decimal(ticks.column(0), last).doubleValue();
    }
    long[] stays = new long[last];
    Arrays.setAll(stays, row -> times[row + 1] - times[row]);
    ExactColumn values = new ExactColumn();
    ExactColumn weights = new ExactColumn();
    values.load(ticks.column(0), last);
    weights.load(new LongColumn(stays), last);
    Runs all = new Runs();
    all.reserve(1);
    all.add(0, last);
    DecimalColumn total = ExactColumn.nulls(1);
    DecimalColumn span = ExactColumn.nulls(1);
    values.sumProducts(weights, all, total);
    weights.sum(all, span);
    return Decimals.quotient(total, span, 0);
  }
}
