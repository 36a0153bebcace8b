package wick.write;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import wick.data.Batch;
import wick.data.Column;
import wick.data.DecimalColumn;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.Times;
import wick.data.Type;

/// The buffers of one Arrow record batch, one after another. One thread uses it at a time.
///
/// Each column has a bitmap of the rows that are not null, which is empty if none is. Then come its
/// values or, for text, their offsets and their bytes.
final class ArrowBody {
  /// Where a buffer lies in the body.
  record Extent(int offset, int length) {}

  private final TimeUnit unit;
  private final List<Extent> extents = new ArrayList<>();
  private final List<Integer> nullCounts = new ArrayList<>();
  private byte[] bytes = {};
  private int size;
  private int rows;

  ArrowBody(TimeUnit unit) {
    this.unit = unit;
  }

  /// Arrow aligns every part to eight bytes.
  static int padded(int length) {
    return Math.addExact(length, 7) & -8;
  }

  /// Replaces the buffers with those of `batch`.
  void encode(Batch batch) {
    rows = batch.rows();
    size = 0;
    extents.clear();
    nullCounts.clear();
    for (int index = 0; index < batch.schema().size(); index++) {
      Column column = batch.column(index);
      nullCounts.add(column.nulls(rows));
      putBits(nullCounts.getLast() == 0 ? 0 : rows, row -> !column.isNull(row));
      putValues(batch.schema().field(index).type(), column);
    }
  }

  private void putValues(Type type, Column column) {
    switch (column) {
      case LongColumn flags when type == Type.BOOLEAN ->
          putBits(rows, row -> flags.values()[row] == 1);
      case LongColumn times when type == Type.TIME && unit != TimeUnit.NANOSECONDS ->
          putTimes(times.values());
      case LongColumn longs -> next(Long.BYTES * rows).asLongBuffer().put(longs.values(), 0, rows);
      case DoubleColumn doubles ->
          next(Double.BYTES * rows).asDoubleBuffer().put(doubles.values(), 0, rows);
      case DecimalColumn decimals -> {
        ByteBuffer out = next(Double.BYTES * rows);
        for (int row = 0; row < rows; row++) {
          out.putDouble(decimals.nearest(row));
        }
      }
      case SymbolColumn symbols -> putSymbols(symbols.codes(), symbols.dictionary());
      case TextColumn text -> {
        ByteBuffer out = next(putOffsets(row -> text.end(row) - text.start(row)));
        for (int row = 0; row < rows; row++) {
          out.put(text.bytes(), text.start(row), text.end(row) - text.start(row));
        }
      }
    }
  }

  private void putTimes(long[] times) {
    LongBuffer out = next(Long.BYTES * rows).asLongBuffer();
    boolean millis = unit == TimeUnit.MILLISECONDS;
    for (int row = 0; row < rows; row++) {
      // A constant divisor becomes a multiplication.
      out.put(row, millis ? times[row] / Times.MILLI : times[row] / Times.MICRO);
    }
  }

  private void putSymbols(int[] codes, Dictionary dictionary) {
    ByteBuffer out = next(putOffsets(row -> dictionary.utf8(codes[row]).length));
    for (int row = 0, end; row < rows; row = end) {
      end = SymbolColumn.endOfRun(codes, row, rows);
      byte[] text = dictionary.utf8(codes[row]);
      int start = out.position();
      int all = text.length * (end - row);
      out.put(text);
      // A run of one symbol is written by doubling what there is of it.
      for (int done = text.length; done < all; done = out.position() - start) {
        out.put(bytes, out.arrayOffset() + start, Math.min(done, all - done));
      }
    }
  }

  /// Returns the sum of the lengths.
  private int putOffsets(IntUnaryOperator lengths) {
    ByteBuffer out = next(Integer.BYTES * (rows + 1)).putInt(0);
    int end = 0;
    for (int row = 0; row < rows; row++) {
      end = Math.addExact(end, lengths.applyAsInt(row));
      out.putInt(end);
    }
    return end;
  }

  private void putBits(int count, IntPredicate isSet) {
    ByteBuffer out = next(Math.ceilDiv(count, Byte.SIZE));
    for (int from = 0; from < count; from += Byte.SIZE) {
      int bits = 0;
      for (int row = from; row < Math.min(from + Byte.SIZE, count); row++) {
        bits |= (isSet.test(row) ? 1 : 0) << (row - from);
      }
      out.put((byte) bits);
    }
  }

  /// Room for the next buffer, which is good until the next call.
  private ByteBuffer next(int length) {
    int start = size;
    size = Math.addExact(start, padded(length));
    if (size > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size, 2 * bytes.length));
    }
    Arrays.fill(bytes, start + length, size, (byte) 0);
    extents.add(new Extent(start, length));
    return ByteBuffer.wrap(bytes, start, length).slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  int rows() {
    return rows;
  }

  int size() {
    return size;
  }

  List<Extent> extents() {
    return extents;
  }

  /// One for each column.
  List<Integer> nullCounts() {
    return nullCounts;
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
  }
}
