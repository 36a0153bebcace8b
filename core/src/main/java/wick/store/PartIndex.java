package wick.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import wick.data.Batch;
import wick.data.Names;
import wick.data.SymbolColumn;
import wick.parquet.PageIndex;

/// Where each symbol's rows stand in a part, and the times that they cover. Immutable.
///
/// A segment is the rows of one symbol within one page. Encoded, big-endian:
///
/// ```
/// index:    page index | symbols: 4 bytes | segments: 4 | symbol... | CRC-32C of all that: 4
/// symbol:   length: 4 | UTF-8 | segments: 4 | segment...
/// segment:  rows: 4 | first time: 8 | last time: 8
/// ```
final class PartIndex {
  private static final int SEGMENT_BYTES = Integer.BYTES + 2 * Long.BYTES;

  private final PageIndex pages;
  private final String[] symbols;
  private final Map<String, Integer> numbers;

  /// These two have one more entry, for the end.
  private final int[] firstSegments;

  private final int[] firstRows;
  private final int[] symbolOf;
  private final int[] pageOf;
  private final long[] firsts;
  private final long[] lasts;

  private PartIndex(ByteBuffer in) {
    pages = PageIndex.decode(in);
    symbols = new String[in.getInt()];
    numbers = HashMap.newHashMap(symbols.length);
    int segments = in.getInt();
    firstSegments = new int[symbols.length + 1];
    firstRows = new int[segments + 1];
    symbolOf = new int[segments];
    pageOf = new int[segments];
    firsts = new long[segments];
    lasts = new long[segments];
    int segment = 0;
    int page = 0;
    for (int symbol = 0; symbol < symbols.length; symbol++) {
      byte[] utf8 = new byte[in.getInt()];
      in.get(utf8);
      symbols[symbol] = new String(utf8, UTF_8);
      numbers.put(symbols[symbol], symbol);
      firstSegments[symbol + 1] = segment + in.getInt();
      for (; segment < firstSegments[symbol + 1]; segment++) {
        page += firstRows[segment] == pages.firstRow(page + 1) ? 1 : 0;
        symbolOf[segment] = symbol;
        pageOf[segment] = page;
        firstRows[segment + 1] = firstRows[segment] + in.getInt();
        firsts[segment] = in.getLong();
        lasts[segment] = in.getLong();
      }
    }
  }

  static PartIndex decode(byte[] encoded, int rows) throws IOException {
    int length = encoded.length - Integer.BYTES;
    ByteBuffer in = ByteBuffer.wrap(encoded);
    PartIndex index =
        length > 0 && in.getInt(length) == checksum(encoded, length) ? new PartIndex(in) : null;
    if (index == null || index.firstRow(index.segments()) != rows) {
      throw new IOException("its index in the catalog is not as it was written");
    }
    return index;
  }

  /// The index of `rows`, which are sorted, and were written as `pages`.
  static byte[] encode(Batch rows, PageIndex pages) throws IOException {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    pages.encode(new DataOutputStream(head));
    SymbolColumn symbols = rows.symbols(Names.SYM);
    int[] starts = symbolStarts(symbols.codes(), rows.rows());
    int count = starts.length - 1;
    int mostBytes = head.size() + 3 * Integer.BYTES + SEGMENT_BYTES * (count + pages.pages());
    for (int symbol = 0; symbol < count; symbol++) {
      mostBytes +=
          2 * Integer.BYTES + symbols.dictionary().utf8(symbols.codes()[starts[symbol]]).length;
    }
    ByteBuffer out = ByteBuffer.allocate(mostBytes).put(head.toByteArray()).putInt(count).putInt(0);
    long[] times = rows.longs(Names.TIME);
    int segments = 0;
    for (int symbol = 0, page = 0; symbol < count; symbol++) {
      byte[] utf8 = symbols.dictionary().utf8(symbols.codes()[starts[symbol]]);
      page += starts[symbol] == pages.firstRow(page + 1) ? 1 : 0;
      int own =
          putSegments(
              out.putInt(utf8.length).put(utf8),
              times,
              starts[symbol],
              starts[symbol + 1],
              pages,
              page);
      segments += own;
      page += own - 1;
    }
    out.putInt(head.size() + Integer.BYTES, segments).putInt(checksum(out.array(), out.position()));
    return Arrays.copyOf(out.array(), out.position());
  }

  /// The first row of each symbol, and then the end.
  static int[] symbolStarts(int[] codes, int rows) {
    IntStream.Builder starts = IntStream.builder();
    for (int row = 0; row < rows; row = SymbolColumn.endOfRun(codes, row, rows)) {
      starts.add(row);
    }
    return starts.add(rows).build().toArray();
  }

  /// Writes the segments of rows `[from, to)`, which start in `firstPage`, and returns how many.
  private static int putSegments(
      ByteBuffer out, long[] times, int from, int to, PageIndex pages, int firstPage) {
    int countAt = out.position();
    int count = 0;
    out.putInt(0);
    for (int row = from, end; row < to; row = end) {
      end = Math.min(to, pages.firstRow(firstPage + ++count));
      out.putInt(end - row).putLong(times[row]).putLong(times[end - 1]);
    }
    out.putInt(countAt, count);
    return count;
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  PageIndex pages() {
    return pages;
  }

  /// How many symbols there are. They are numbered in byte order.
  int symbols() {
    return symbols.length;
  }

  String symbol(int number) {
    return symbols[number];
  }

  Set<String> symbolSet() {
    return Collections.unmodifiableSet(numbers.keySet());
  }

  /// The symbol's number, or -1.
  int numberOf(String symbol) {
    return numbers.getOrDefault(symbol, -1);
  }

  Tally tally(int symbol) {
    int from = firstSegments[symbol];
    int to = firstSegments[symbol + 1];
    return new Tally(firstRows[to] - firstRows[from], firsts[from], lasts[to - 1]);
  }

  int segments() {
    return firsts.length;
  }

  int firstSegment(int symbol) {
    return firstSegments[symbol];
  }

  int symbolOf(int segment) {
    return symbolOf[segment];
  }

  int pageOf(int segment) {
    return pageOf[segment];
  }

  int firstRow(int segment) {
    return firstRows[segment];
  }

  int rows(int segment) {
    return firstRows[segment + 1] - firstRows[segment];
  }

  long first(int segment) {
    return firsts[segment];
  }

  long last(int segment) {
    return lasts[segment];
  }
}
