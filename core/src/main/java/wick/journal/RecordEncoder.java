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
import wick.data.Words;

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
  private byte[] symbols = {};

  private int symbolBytes;
  private int symbolCount;

  /// For each code, its place in its column plus one. All zero between columns.
  private int[] placeOf = {};

  private int[] distinct = {};

  /// False after a failure within a record, which may have left [#placeOf] filled.
  private boolean isIdle = true;

  private RecordEncoder() {}

  public static RecordEncoder take() {
    return Objects.requireNonNullElseGet(SPARE.poll(), RecordEncoder::new);
  }

  /// `rows` has the heading's columns, and at least one row.
  public ByteBuffer encode(Heading heading, Batch rows) {
    isIdle = false;
    symbolBytes = 0;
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
            4 * Integer.BYTES + head.length + plain.encodedBytes(0, rows.rows()) + symbolBytes);
    if (out.remaining() < mostBytes) {
      out =
          ByteBuffer.allocate(Math.max(mostBytes, Math.min(2 * out.capacity(), MOST_SPARE_BYTES)))
              .order(ByteOrder.LITTLE_ENDIAN);
    }
    int start = out.position();
    int values = out.putInt(head.length).put(head).putInt(rows.rows()).putInt(0).position();
    plain.encode(0, rows.rows(), out);
    isIdle = true;
    out.putInt(symbolCount).put(symbols, 0, symbolBytes);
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
    Dictionary dictionary = column.dictionary();
    placeOf = placeOf.length < dictionary.size() ? new int[2 * dictionary.size()] : placeOf;
    distinct = distinct.length <= rows ? new int[rows + rows / 8 + 1] : distinct;
    int count = number(column.codes(), rows, numbers.values());
    for (int at = 0; at < count; at++) {
      placeOf[distinct[at]] = 0;
      addSymbol(dictionary.utf8(distinct[at]));
    }
    symbolCount += count;
    return numbers;
  }

  /// With no branch, since whether a symbol is new is a toss-up where there are thousands.
  private int number(int[] codes, int rows, long[] into) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      int place = placeOf[codes[row]];
      int isNew = (place - 1) >>> 31;
      distinct[count] = codes[row];
      count += isNew;
      place += isNew * count;
      placeOf[codes[row]] = place;
      into[row] = symbolCount + place - 1L;
    }
    return count;
  }

  private void addSymbol(byte[] utf8) {
    int end = symbolBytes + Integer.BYTES + utf8.length;
    if (symbols.length < end + Long.BYTES) {
      symbols = Arrays.copyOf(symbols, 2 * end + Long.BYTES);
    }
    Words.IN_BYTES.set(symbols, symbolBytes, (long) utf8.length);
    System.arraycopy(utf8, 0, symbols, symbolBytes + Integer.BYTES, utf8.length);
    symbolBytes = end;
  }

  @Override
  public void close() {
    if (out.capacity() + placeOf.length <= MOST_SPARE_BYTES && places.size() <= 16 && isIdle) {
      out.clear();
      boolean _ = SPARE.offer(this);
    }
  }
}
