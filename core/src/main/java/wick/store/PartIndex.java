package wick.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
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
    SymbolColumn symbols = rows.symbols(Names.SYM);
    long[] times = rows.longs(Names.TIME);
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(body);
    int symbolCount = 0;
    int segmentCount = 0;
    for (int from = 0, page = 0; from < rows.rows(); symbolCount++) {
      int to = SymbolColumn.endOfRun(symbols.codes(), from, rows.rows());
      page += from == pages.firstRow(page + 1) ? 1 : 0;
      int firstPage = page;
      while (pages.firstRow(page + 1) < to) {
        page++;
      }
      byte[] utf8 = symbols.dictionary().utf8(symbols.codes()[from]);
      out.writeInt(utf8.length);
      out.write(utf8);
      out.writeInt(page - firstPage + 1);
      for (int each = firstPage; each <= page; each++, segmentCount++) {
        int end = Math.min(to, pages.firstRow(each + 1));
        out.writeInt(end - from);
        out.writeLong(times[from]);
        out.writeLong(times[end - 1]);
        from = end;
      }
    }
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    out = new DataOutputStream(whole);
    pages.encode(out);
    out.writeInt(symbolCount);
    out.writeInt(segmentCount);
    body.writeTo(out);
    out.writeInt(checksum(whole.toByteArray(), whole.size()));
    return whole.toByteArray();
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
