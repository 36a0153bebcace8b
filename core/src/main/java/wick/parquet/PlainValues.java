package wick.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.DoubleColumn;
import wick.data.LongColumn;
import wick.data.SymbolColumn;
import wick.data.TextColumn;
import wick.data.Type;

/// The values of a dictionary or of a PLAIN page, to be picked by their ids.
///
/// A null comes after the last value, so that picking needs no test for one.
final class PlainValues {
  private int size;
  private long[] longs = {};
  private double[] doubles = {};
  private byte[] bytes = {};
  private int[] starts = {};
  private int[] ends = {};

  /// The code in `symbols` of each text. [Dictionary#NULL] until the text is first picked.
  private int[] codes = {};

  private @Nullable Dictionary symbols;

  /// Takes the rest of `in`. Text stays in its array, which must not change while this is used.
  void parse(ByteBuffer in, Type type) {
    if (type == Type.SYMBOL || type == Type.TEXT) {
      parseTexts(in);
    } else if (type == Type.DOUBLE) {
      size = in.remaining() / Double.BYTES;
      doubles = doubles.length > size ? doubles : new double[2 * size + 1];
      in.asDoubleBuffer().get(doubles, 0, size);
      doubles[size] = Double.NaN;
    } else {
      int width = type == Type.BOOLEAN ? 1 : Long.SIZE;
      size = in.remaining() * Byte.SIZE / width;
      longs = longs.length > size ? longs : new long[2 * size + 1];
      Bits.unpack(in, width, 0, size, longs, 0);
      longs[size] = LongColumn.NULL;
    }
  }

  private void parseTexts(ByteBuffer in) {
    bytes = in.array();
    symbols = null;
    for (size = 0; in.hasRemaining(); size++) {
      int length = in.getInt();
      int start = in.arrayOffset() + in.position();
      setText(size, start, start + length);
      in.position(in.position() + length);
    }
    setText(size, 0, 0);
  }

  private void setText(int id, int start, int end) {
    if (id == starts.length) {
      starts = Arrays.copyOf(starts, 2 * id + 1);
      ends = Arrays.copyOf(ends, starts.length);
    }
    starts[id] = start;
    ends[id] = end;
  }

  int idOfNull() {
    return size;
  }

  /// Writes the values of the first `count` of `ids`, at least one, from row `at` on.
  void pick(long[] ids, int count, Column into, int at) {
    // A switch on classes would take milliseconds to link in a new process.
    if (into instanceof DoubleColumn column) {
      pickDoubles(ids, count, column.values(), at);
    } else if (into instanceof LongColumn column) {
      pickLongs(ids, count, column.values(), at);
    } else if (into instanceof SymbolColumn column) {
      pickSymbols(ids, count, column, at);
    } else {
      pickTexts(ids, count, (TextColumn) into, at);
    }
  }

  private void pickDoubles(long[] ids, int count, double[] into, int at) {
    for (int row = 0; row < count; row++) {
      into[at + row] = doubles[(int) ids[row]];
    }
  }

  private void pickLongs(long[] ids, int count, long[] into, int at) {
    for (int row = 0; row < count; row++) {
      into[at + row] = longs[(int) ids[row]];
    }
  }

  private void pickSymbols(long[] ids, int count, SymbolColumn into, int at) {
    Dictionary dictionary = into.dictionary();
    if (!dictionary.equals(symbols)) {
      symbols = dictionary;
      codes = new int[size + 1];
    }
    int[] picked = into.codes();
    // Sorted rows mostly have one symbol to a page.
    int run = Runs.end(ids, 0, count);
    Arrays.fill(picked, at, at + run, code((int) ids[0], dictionary));
    for (int row = run; row < count; row++) {
      picked[at + row] = code((int) ids[row], dictionary);
    }
  }

  private int code(int id, Dictionary dictionary) {
    if (codes[id] == Dictionary.NULL && id < size) {
      codes[id] = dictionary.code(new String(bytes, starts[id], ends[id] - starts[id], UTF_8));
    }
    return codes[id];
  }

  private void pickTexts(long[] ids, int count, TextColumn into, int at) {
    for (int row = 0; row < count; row++) {
      into.set(at + row, bytes, starts[(int) ids[row]], ends[(int) ids[row]]);
    }
  }
}
