package wick.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.internal.encoding.BinaryDictionaryEncoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Decimals;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.Times;
import wick.data.Type;

/// One column of a row group, with each value as a 64-bit key, so that one loop serves all types.
///
/// A number's key is its bits, and a text's is its place in a list of texts.
final class Values {
  private static final long NULL = LongColumn.NULL;

  final Type type;
  final int rows;

  /// The rows that are null.
  final BitSet nulls = new BitSet();

  /// The keys of the other rows, packed at the front.
  final long[] keys;

  final int count;
  private final IntFunction<byte[]> texts;

  private Values(Type type, long[] keys, IntFunction<byte[]> texts) {
    this.type = type;
    this.rows = keys.length;
    this.keys = keys;
    this.texts = texts;
    int kept = 0;
    for (int row = 0; row < rows; row++) {
      if (keys[row] == NULL) {
        nulls.set(row);
      } else {
        keys[kept++] = keys[row];
      }
    }
    this.count = kept;
  }

  /// `keys` has a place for each row, and is overwritten.
  static Values of(Type type, Column column, TimeUnit unit, long[] keys) {
    IntFunction<byte[]> texts = _ -> new byte[0];
    switch (column) {
      case LongColumn times when type == Type.TIME -> keyTimes(times.values(), unit, keys);
      case LongColumn longs -> System.arraycopy(longs.values(), 0, keys, 0, keys.length);
      case DoubleColumn doubles -> keyDoubles(doubles.values(), keys);
      case DecimalColumn decimals -> Arrays.setAll(keys, row -> key(nearest(decimals, row)));
      case SymbolColumn symbols -> texts = keySymbols(symbols, keys);
      case TextColumn text -> texts = keyTexts(text, keys);
    }
    return new Values(type, keys, texts);
  }

  private static void keyTimes(long[] times, TimeUnit unit, long[] keys) {
    for (int row = 0; row < keys.length; row++) {
      long time = times[row];
      // Constant divisors become multiplications.
      long count =
          unit == TimeUnit.MILLISECONDS
              ? time / Times.MILLI
              : unit == TimeUnit.MICROSECONDS ? time / Times.MICRO : time;
      keys[row] = time == NULL ? NULL : count;
    }
  }

  private static void keyDoubles(double[] values, long[] keys) {
    for (int row = 0; row < keys.length; row++) {
      keys[row] = key(values[row]);
    }
  }

  /// Adding zero turns -0.0, whose bits are those of [#NULL], into 0.0.
  private static long key(double value) {
    return Double.isNaN(value) ? NULL : Double.doubleToRawLongBits(value + 0.0);
  }

  private static double nearest(DecimalColumn decimals, int row) {
    if (decimals.isNull(row)) {
      return Double.NaN;
    }
    return decimals.isCompact(row)
        ? Decimals.toDouble(decimals.unscaled(row), decimals.scale(row))
        : requireNonNull(decimals.get(row)).doubleValue();
  }

  private static IntFunction<byte[]> keySymbols(SymbolColumn symbols, long[] keys) {
    int[] codes = symbols.codes();
    for (int row = 0; row < keys.length; row++) {
      keys[row] = codes[row] == Dictionary.NULL ? NULL : codes[row];
    }
    return symbols.dictionary()::utf8;
  }

  private static IntFunction<byte[]> keyTexts(TextColumn text, long[] keys) {
    BinaryDictionaryEncoder distinct = new BinaryDictionaryEncoder();
    for (int row = 0; row < keys.length; row++) {
      byte[] utf8 = Arrays.copyOfRange(text.bytes(), text.start(row), text.end(row));
      keys[row] = text.isNull(row) ? NULL : distinct.intern(utf8);
    }
    byte[][] texts = distinct.values();
    return key -> texts[key];
  }

  boolean isText() {
    return type == Type.SYMBOL || type == Type.TEXT;
  }

  byte[] text(long key) {
    return texts.apply((int) key);
  }

  /// The values of some keys in Parquet's PLAIN encoding.
  byte[] plain(long[] some, int from, int to) {
    if (type == Type.BOOLEAN) {
      byte[] bits = new byte[Math.ceilDiv(to - from, 8)];
      for (int at = 0; at < to - from; at++) {
        bits[at / 8] |= (byte) (some[from + at] << (at % 8));
      }
      return bits;
    }
    if (isText()) {
      int length = Arrays.stream(some, from, to).mapToInt(key -> 4 + text(key).length).sum();
      ByteBuffer out = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
      for (int at = from; at < to; at++) {
        out.putInt(text(some[at]).length).put(text(some[at]));
      }
      return out.array();
    }
    ByteBuffer out = ByteBuffer.allocate(Long.BYTES * (to - from)).order(ByteOrder.LITTLE_ENDIAN);
    out.asLongBuffer().put(some, from, to - from);
    return out.array();
  }
}
