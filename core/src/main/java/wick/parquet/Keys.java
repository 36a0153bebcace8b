package wick.parquet;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.Times;
import wick.data.Type;

/// Gives each value of a chunk a 64-bit key, so that one encoder serves all types.
///
/// A number's key is its bits, a symbol's is its code, and a null's is [LongColumn#NULL].
final class Keys {
  private static final long NULL = LongColumn.NULL;

  final Type type;
  private final Column column;
  private final TimeUnit unit;
  private final TextKeys texts = new TextKeys();

  Keys(Type type, Column column, TimeUnit unit) {
    this.type = type;
    this.column = column;
    this.unit = unit;
  }

  /// Puts the keys of `count` rows at the front of `keys`, and says whether any is null.
  boolean fill(int from, int count, long[] keys) {
    return switch (column) {
      case LongColumn times when type == Type.TIME && unit == TimeUnit.MILLISECONDS ->
          ofMillis(times.values(), from, count, keys);
      case LongColumn times when type == Type.TIME && unit == TimeUnit.MICROSECONDS ->
          ofMicros(times.values(), from, count, keys);
      case LongColumn longs -> {
        System.arraycopy(longs.values(), from, keys, 0, count);
        yield hasNull(keys, count);
      }
      case DoubleColumn doubles -> ofDoubles(doubles.values(), from, count, keys);
      case DecimalColumn decimals -> ofDecimals(decimals, from, count, keys);
      case SymbolColumn symbols -> ofSymbols(symbols.codes(), from, count, keys);
      case TextColumn text -> {
        texts.fill(text, from, count, keys);
        yield hasNull(keys, count);
      }
    };
  }

  private static boolean hasNull(long[] keys, int count) {
    for (int at = 0; at < count; at++) {
      if (keys[at] == NULL) {
        return true;
      }
    }
    return false;
  }

  /// Each unit has its own loop, since a constant divisor becomes a multiplication.
  private static boolean ofMillis(long[] times, int from, int count, long[] keys) {
    boolean hasNull = false;
    for (int at = 0; at < count; at++) {
      long time = times[from + at];
      hasNull |= time == NULL;
      keys[at] = time == NULL ? NULL : time / Times.MILLI;
    }
    return hasNull;
  }

  private static boolean ofMicros(long[] times, int from, int count, long[] keys) {
    boolean hasNull = false;
    for (int at = 0; at < count; at++) {
      long time = times[from + at];
      hasNull |= time == NULL;
      keys[at] = time == NULL ? NULL : time / Times.MICRO;
    }
    return hasNull;
  }

  private static boolean ofDoubles(double[] values, int from, int count, long[] keys) {
    boolean hasNull = false;
    for (int at = 0; at < count; at++) {
      hasNull |= Double.isNaN(values[from + at]);
      keys[at] = of(values[from + at]);
    }
    return hasNull;
  }

  /// Adding zero turns -0.0, whose bits are those of [#NULL], into 0.0.
  private static long of(double value) {
    return Double.isNaN(value) ? NULL : Double.doubleToRawLongBits(value + 0.0);
  }

  private static boolean ofDecimals(DecimalColumn decimals, int from, int count, long[] keys) {
    for (int at = 0; at < count; at++) {
      keys[at] = of(decimals.nearest(from + at));
    }
    return hasNull(keys, count);
  }

  private static boolean ofSymbols(int[] codes, int from, int count, long[] keys) {
    // Sorted rows mostly have one symbol to a page.
    int run = SymbolColumn.endOfRun(codes, from, from + count) - from;
    Arrays.fill(keys, 0, run, of(codes[from]));
    for (int at = run; at < count; at++) {
      keys[at] = of(codes[from + at]);
    }
    return hasNull(keys, run == count ? 1 : count);
  }

  private static long of(int code) {
    return code == Dictionary.NULL ? NULL : code;
  }

  /// The UTF-8 of a symbol or a text, which callers must not change.
  byte[] text(long key) {
    return column instanceof SymbolColumn symbols
        ? symbols.dictionary().utf8((int) key)
        : texts.text(key);
  }

  /// Writes the values of some keys in Parquet's PLAIN encoding.
  void writePlain(long[] keys, int count, PageBuffer out) {
    if (type == Type.SYMBOL || type == Type.TEXT) {
      for (int at = 0; at < count; at++) {
        byte[] text = text(keys[at]);
        out.put(text.length, Integer.BYTES);
        out.put(text, text.length);
      }
    } else if (type == Type.BOOLEAN) {
      Bits.pack(keys, count, 1, out);
    } else {
      Bits.pack(keys, count, Long.SIZE, out);
    }
  }
}
