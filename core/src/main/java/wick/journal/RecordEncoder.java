package wick.journal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import wick.data.Batch;
import wick.data.Column;
import wick.data.Dictionary;
import wick.data.LongColumn;
import wick.data.SymbolColumn;

/// Turns writes into the journal's records, which last until this is closed. For one thread.
/// Little-endian:
///
/// ```
/// record:   heading's length: 4 | heading | rows: 4 | values' length: 4 | values
/// values:   the batch, with each symbol as its place here | symbols: 4 | symbol...
/// symbol:   length: 4 | UTF-8
/// ```
public final class RecordEncoder implements AutoCloseable {
  /// Fresh memory for each write would cost as much as encoding it does.
  private static final Queue<RecordEncoder> SPARE = new ArrayBlockingQueue<>(8);

  private static final int MOST_SPARE_BYTES = 4 << 20;

  private final List<LongColumn> places = new ArrayList<>();
  private ByteBuffer out = ByteBuffer.allocate(0);

  /// The record's symbols so far, as they are written.
  private ByteBuffer symbols = ByteBuffer.allocate(0);

  private int symbolCount;

  /// Open addressing: a code, and its place plus one.
  private int[] slots = {};

  private RecordEncoder() {}

  public static RecordEncoder take() {
    return Objects.requireNonNullElseGet(SPARE.poll(), RecordEncoder::new);
  }

  /// `rows` has the heading's columns, and at least one row.
  public ByteBuffer encode(Heading heading, Batch rows) {
    symbols.clear();
    symbolCount = 0;
    List<Column> columns = new ArrayList<>();
    for (int index = 0, numbered = 0; index < rows.schema().size(); index++) {
      columns.add(
          rows.column(index) instanceof SymbolColumn codes
              ? number(codes, rows.rows(), numbered++)
              : rows.column(index));
    }
    Batch plain = new Batch(rows.schema(), columns, rows.rows());
    byte[] head = heading.encode();
    int mostBytes =
        Math.toIntExact(
            4 * Integer.BYTES
                + head.length
                + plain.encodedBytes(0, rows.rows())
                + symbols.position());
    if (out.remaining() < mostBytes) {
      out =
          ByteBuffer.allocate(Math.max(mostBytes, Math.min(2 * out.capacity(), MOST_SPARE_BYTES)))
              .order(ByteOrder.LITTLE_ENDIAN);
    }
    int start = out.position();
    int values = out.putInt(head.length).put(head).putInt(rows.rows()).putInt(0).position();
    plain.encode(0, rows.rows(), out);
    out.putInt(symbolCount).put(symbols.flip());
    return out.putInt(values - Integer.BYTES, out.position() - values)
        .slice(start, out.position() - start);
  }

  /// Adds the column's distinct symbols to the record's, and gives each row's place there.
  private LongColumn number(SymbolColumn column, int rows, int which) {
    if (which == places.size()) {
      places.add(new LongColumn());
    }
    LongColumn numbers = places.get(which);
    numbers.reserve(rows);
    // A dictionary may be far larger than a write, and its codes are then folded into fewer slots.
    int length = 4 * Integer.highestOneBit(Math.min(column.dictionary().size(), 2 * rows));
    slots = slots.length < length ? new int[length] : slots;
    Arrays.fill(slots, 0, length, 0);
    int[] codes = column.codes();
    long[] values = numbers.values();
    for (int row = 0; row < rows; row++) {
      values[row] = placeOf(codes[row], length / 2 - 1, column.dictionary());
    }
    return numbers;
  }

  private int placeOf(int code, int mask, Dictionary dictionary) {
    int slot = code & mask;
    while (slots[2 * slot + 1] != 0 && slots[2 * slot] != code) {
      slot = (5 * slot + 1) & mask;
    }
    if (slots[2 * slot + 1] == 0) {
      addSymbol(dictionary.utf8(code));
      slots[2 * slot] = code;
      slots[2 * slot + 1] = ++symbolCount;
    }
    return slots[2 * slot + 1] - 1;
  }

  private void addSymbol(byte[] utf8) {
    if (symbols.remaining() < Integer.BYTES + utf8.length) {
      symbols =
          ByteBuffer.allocate(2 * (symbols.position() + Integer.BYTES + utf8.length))
              .order(ByteOrder.LITTLE_ENDIAN)
              .put(symbols.flip());
    }
    symbols.putInt(utf8.length).put(utf8);
  }

  @Override
  public void close() {
    if (out.capacity() <= MOST_SPARE_BYTES && places.size() <= 16) {
      out.clear();
      boolean _ = SPARE.offer(this);
    }
  }
}
