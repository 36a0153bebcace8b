package wick.parquet;

import dev.hardwood.internal.encoding.DeltaBinaryPackedEncoder;
import dev.hardwood.metadata.Encoding;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import wick.data.Batch;
import wick.data.Type;

/// Chooses the encoding of each column of a row group, and cuts it into pages.
///
/// One thread uses it at a time, for group after group.
final class ChunkEncoder implements AutoCloseable {
  private static final int PAGE_ROWS = 1 << 15;

  private final TimeUnit unit;
  private final PageBuffer page = new PageBuffer();
  private final KeyDictionary dictionary = new KeyDictionary();
  private long[] keys = {};

  /// Adds to the page the values `[from, to)` of those that are not null.
  private interface PageBody {
    void write(int from, int to);
  }

  ChunkEncoder(TimeUnit unit) {
    this.unit = unit;
  }

  List<Chunk> encode(Batch group) {
    if (keys.length != group.rows()) {
      keys = new long[group.rows()];
    }
    List<Chunk> chunks = new ArrayList<>();
    for (int index = 0; index < group.schema().size(); index++) {
      Type type = group.schema().field(index).type();
      chunks.add(encode(Values.of(type, group.column(index), unit, keys)));
    }
    return chunks;
  }

  private Chunk encode(Values values) {
    return switch (values.type) {
      case TIME, INTEGER -> delta(values);
      case BOOLEAN -> plain(values);
      case DOUBLE, DECIMAL, SYMBOL, TEXT ->
          dictionary.number(keys, values.count) ? withDictionary(values) : plain(values);
    };
  }

  private Chunk delta(Values values) {
    Chunk chunk = new Chunk(Encoding.DELTA_BINARY_PACKED, Bounds.of(values, keys, values.count));
    addPages(
        chunk,
        values,
        (from, to) -> page.writeBytes(DeltaBinaryPackedEncoder.encodeLongs(keys, from, to - from)));
    return chunk;
  }

  private Chunk plain(Values values) {
    Chunk chunk = new Chunk(Encoding.PLAIN, Bounds.of(values, keys, values.count));
    addPages(chunk, values, (from, to) -> page.writeBytes(values.plain(keys, from, to)));
    return chunk;
  }

  private Chunk withDictionary(Values values) {
    long[] entries = dictionary.entries();
    Chunk chunk = new Chunk(Encoding.RLE_DICTIONARY, Bounds.of(values, entries, entries.length));
    page.reset();
    page.writeBytes(values.plain(entries, 0, entries.length));
    chunk.addDictionary(page, entries.length);
    addPages(chunk, values, (from, to) -> dictionary.write(from, to, page));
    return chunk;
  }

  private void addPages(Chunk chunk, Values values, PageBody body) {
    int from = 0;
    for (int row = 0; row < values.rows; row += PAGE_ROWS) {
      int rows = Math.min(PAGE_ROWS, values.rows - row);
      BitSet nulls = values.nulls.get(row, row + rows);
      int to = from + rows - nulls.cardinality();
      byte[] levels = levels(nulls, rows);
      page.reset();
      page.extend(Integer.BYTES + levels.length).putInt(levels.length).put(levels);
      body.write(from, to);
      chunk.addData(page, rows);
      from = to;
    }
  }

  /// A bit for each row, set where it has a value.
  private static byte[] levels(BitSet nulls, int rows) {
    ByteArrayOutputStream levels = new ByteArrayOutputStream();
    if (nulls.isEmpty()) {
      Runs.repeated(1, rows, levels);
    } else {
      nulls.flip(0, rows);
      Runs.packed(rows, 1, levels, () -> levels.writeBytes(nulls.toByteArray()));
    }
    return levels.toByteArray();
  }

  @Override
  public void close() {
    page.close();
  }
}
