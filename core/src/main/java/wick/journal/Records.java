package wick.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.LongColumn;
import wick.data.Schema;
import wick.data.SymbolColumn;

/// A write as bytes, little-endian:
///
/// ```
/// record:   heading's length: 4 | heading | rows: 4 | values' length: 4 | values
/// values:   the batch, with each symbol as its number here | symbols: 4 | symbol...
/// symbol:   length: 4 | UTF-8
/// ```
public final class Records {
  private Records() {}

  /// `rows` has the heading's columns, and at least one row.
  public static ByteBuffer encode(Heading heading, Batch rows) {
    List<byte[]> symbols = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index < rows.schema().size(); index++) {
      columns.add(
          rows.column(index) instanceof SymbolColumn codes
              ? numbered(codes, rows.rows(), symbols)
              : rows.column(index));
    }
    Batch plain = new Batch(rows.schema(), columns, rows.rows());
    byte[] head = heading.encode();
    long mostBytes = 4 * Integer.BYTES + head.length + plain.encodedBytes(0, rows.rows());
    for (byte[] symbol : symbols) {
      mostBytes += Integer.BYTES + symbol.length;
    }
    ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(mostBytes)).order(ByteOrder.LITTLE_ENDIAN);
    int start = out.putInt(head.length).put(head).putInt(rows.rows()).putInt(0).position();
    plain.encode(0, rows.rows(), out);
    out.putInt(symbols.size());
    for (byte[] symbol : symbols) {
      out.putInt(symbol.length).put(symbol);
    }
    return out.putInt(start - Integer.BYTES, out.position() - start).flip();
  }

  /// Adds the column's distinct symbols to `symbols`, and gives each row's place there.
  private static LongColumn numbered(SymbolColumn column, int rows, List<byte[]> symbols) {
    // A dictionary may be far larger than a write, and its codes are then folded into fewer slots.
    int mask = 2 * Integer.highestOneBit(Math.min(column.dictionary().size(), 2 * rows)) - 1;
    int[] codeIn = new int[mask + 1];
    int[] placeIn = new int[mask + 1];
    int[] codes = column.codes();
    long[] places = new long[rows];
    for (int row = 0; row < rows; row++) {
      int slot = codes[row] & mask;
      while (placeIn[slot] != 0 && codeIn[slot] != codes[row]) {
        slot = (5 * slot + 1) & mask;
      }
      if (placeIn[slot] == 0) {
        symbols.add(column.dictionary().utf8(codes[row]));
        codeIn[slot] = codes[row];
        placeIn[slot] = symbols.size();
      }
      places[row] = placeIn[slot];
    }
    return new LongColumn(places);
  }

  /// Decodes one write after another, into the same arrays. For one thread.
  static final class Decoder {
    private final Dictionary dictionary;
    private final Map<Schema, Batch[]> batches = new HashMap<>();
    private int[] codes = {};

    Decoder(Dictionary dictionary) {
      this.dictionary = dictionary;
    }

    Batch decode(Schema columns, ByteBuffer values) {
      Batch[] pair = batches.computeIfAbsent(columns, this::plainAndTyped);
      Batch plain = pair[0];
      Batch typed = pair[1];
      plain.clear();
      plain.decode(values);
      typed.resize(plain.rows());
      readSymbols(values);
      for (int index = 0; index < columns.size(); index++) {
        if (typed.column(index) instanceof SymbolColumn symbols) {
          recode(((LongColumn) plain.column(index)).values(), plain.rows(), symbols.codes());
        }
      }
      return typed;
    }

    /// Two batches that share all columns but those of symbols.
    private Batch[] plainAndTyped(Schema columns) {
      Batch typed = Batch.empty(columns, dictionary);
      List<Column> plain = new ArrayList<>();
      for (int index = 0; index < columns.size(); index++) {
        plain.add(
            typed.column(index) instanceof SymbolColumn ? new LongColumn() : typed.column(index));
      }
      return new Batch[] {new Batch(columns, plain, 0), typed};
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer has its array to itself.
    private void readSymbols(ByteBuffer in) {
      int count = in.getInt();
      codes = codes.length <= count ? new int[2 * count + 1] : codes;
      for (int place = 1; place <= count; place++) {
        int length = in.getInt();
        codes[place] = dictionary.code(new String(in.array(), in.position(), length, UTF_8));
        in.position(in.position() + length);
      }
    }

    private void recode(long[] places, int rows, int[] into) {
      for (int row = 0; row < rows; row++) {
        into[row] = codes[(int) places[row]];
      }
    }
  }
}
