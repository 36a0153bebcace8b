package wick.bars;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.Field;
import wick.data.LongColumn;
import wick.data.Names;
import wick.data.Type;

/// Open, high, low and close, from four columns that have no nulls. For ticks all four are one.
///
/// A partial bar keeps the time and the tie of its open and close. A tie is a symbol's code above a
/// batch's order: equal times go by symbol, and then by input order.
public record Ohlc(String open, String high, String low, String close, Dictionary symbols)
    implements Aggregate {
  public static final String OPEN_TIME = "open_time";
  public static final String CLOSE_TIME = "close_time";
  private static final String OPEN_TIE = "open_tie";

  private static final String CLOSE_TIE = "close_tie";
  private static final List<String> PRICES =
      List.of(Names.OPEN, Names.HIGH, Names.LOW, Names.CLOSE);

  public static Ohlc of(String price, Dictionary symbols) {
    return new Ohlc(price, price, price, price, symbols);
  }

  @Override
  public List<Field> state() {
    List<Field> fields = new ArrayList<>(results());
    for (String name : List.of(OPEN_TIME, OPEN_TIE, CLOSE_TIME, CLOSE_TIE)) {
      fields.add(new Field(name, Type.INTEGER));
    }
    return fields;
  }

  @Override
  public List<Field> results() {
    return PRICES.stream().map(name -> new Field(name, Type.DOUBLE)).toList();
  }

  @Override
  public Folder folder() {
    return this::fold;
  }

  private void fold(Batch rows, Runs runs, Batch state) {
    long[] times = rows.longs(Names.TIME);
    int[] codes = rows.symbols(Names.SYM).codes();
    double[] opens = rows.doubles(open);
    double[] highs = rows.doubles(high);
    double[] lows = rows.doubles(low);
    double[] closes = rows.doubles(close);
    State bars = new State(state, symbols);

    for (int run = 0; run < runs.count; run++) {
      int first = runs.bounds[run];
      int last = runs.bounds[run + 1] - 1;
      int slot = runs.slots[run];
      long tie = tie(codes[first], runs.order);
      bars.offerOpen(slot, opens[first], times[first], tie);
      bars.offerClose(slot, closes[last], times[last], tie);
      bars.offerRange(slot, highs, lows, first, last);
    }
  }

  @Override
  public void merge(Batch state, int[] into, Batch parts, int[] from, int count) {
    State bars = new State(state, symbols);
    State part = new State(parts, symbols);
    for (int i = 0; i < count; i++) {
      int row = from[i];
      bars.offerOpen(into[i], part.opens[row], part.openTimes[row], part.openTies[row]);
      bars.offerClose(into[i], part.closes[row], part.closeTimes[row], part.closeTies[row]);
      bars.offerRange(into[i], part.highs, part.lows, row, row);
    }
  }

  /// A view of partial bars, each of one symbol, as if their ticks had come in a batch of `order`.
  public static Batch withTies(Batch parts, int order) {
    int[] codes = parts.symbols(Names.SYM).codes();
    long[] ties = new long[parts.rows()];
    for (int row = 0; row < ties.length; row++) {
      ties[row] = tie(codes[row], order);
    }
    return parts
        .with(new Field(OPEN_TIE, Type.INTEGER), new LongColumn(ties))
        .with(new Field(CLOSE_TIE, Type.INTEGER), new LongColumn(ties));
  }

  static long tie(int symbol, int order) {
    return ((long) symbol << 32) | Integer.toUnsignedLong(order);
  }

  static int compare(long tie, long other, Dictionary symbols) {
    return tie >>> 32 == other >>> 32
        ? Integer.compare((int) tie, (int) other)
        : symbols.compare((int) (tie >>> 32), (int) (other >>> 32));
  }

  @Override
  public List<Column> finish(Batch state) {
    return PRICES.stream().map(state::column).toList();
  }

  @Override
  public void fill(Batch bars, int from, int to, Fill fill, Batch earlier, int previous) {
    if (fill == Fill.PREVIOUS) {
      for (String name : PRICES) {
        Arrays.fill(bars.doubles(name), from, to, earlier.doubles(Names.CLOSE)[previous]);
      }
    }
  }

  private static final class State {
    final double[] opens;
    final double[] highs;
    final double[] lows;
    final double[] closes;
    final long[] openTimes;
    final long[] openTies;
    final long[] closeTimes;
    final long[] closeTies;
    private final Dictionary symbols;

    State(Batch state, Dictionary symbols) {
      this.opens = state.doubles(Names.OPEN);
      this.highs = state.doubles(Names.HIGH);
      this.lows = state.doubles(Names.LOW);
      this.closes = state.doubles(Names.CLOSE);
      this.openTimes = state.longs(OPEN_TIME);
      this.openTies = state.longs(OPEN_TIE);
      this.closeTimes = state.longs(CLOSE_TIME);
      this.closeTies = state.longs(CLOSE_TIE);
      this.symbols = symbols;
    }

    /// Runs of one batch come in order, so among equal ties the first stays the open.
    void offerOpen(int slot, double price, long time, long tie) {
      long known = openTimes[slot];
      if (known == LongColumn.NULL
          || time < known
          || (time == known && compare(tie, openTies[slot], symbols) < 0)) {
        opens[slot] = price;
        openTimes[slot] = time;
        openTies[slot] = tie;
      }
    }

    /// Null is the least long, so any time replaces it.
    void offerClose(int slot, double price, long time, long tie) {
      long known = closeTimes[slot];
      if (time > known || (time == known && compare(tie, closeTies[slot], symbols) >= 0)) {
        closes[slot] = price;
        closeTimes[slot] = time;
        closeTies[slot] = tie;
      }
    }

    /// Takes in rows `[first, last]`.
    void offerRange(int slot, double[] rowHighs, double[] rowLows, int first, int last) {
      long high = ordered(Double.isNaN(highs[slot]) ? rowHighs[first] : highs[slot]);
      long low = ordered(Double.isNaN(lows[slot]) ? rowLows[first] : lows[slot]);
      for (int row = first; row <= last; row++) {
        high = Math.max(high, ordered(rowHighs[row]));
        low = Math.min(low, ordered(rowLows[row]));
      }
      highs[slot] = Double.longBitsToDouble(flipped(high));
      lows[slot] = Double.longBitsToDouble(flipped(low));
    }

    /// A long that sorts as the double does. The greater of two longs takes a quarter of the time.
    private static long ordered(double price) {
      return flipped(Double.doubleToRawLongBits(price));
    }

    private static long flipped(long bits) {
      return bits ^ ((bits >> 63) >>> 1);
    }
  }
}
