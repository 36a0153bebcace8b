package wick.parquet;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.hardwood.internal.encoding.DeltaBinaryPackedEncoder;
import dev.hardwood.metadata.Encoding;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;

/// Chooses the encoding of each column of a row group, and cuts it into pages.
final class ChunkEncoder implements AutoCloseable {
  private static final int ZSTD_LEVEL = 1;
  private static final int PAGE_ROWS = 1 << 15;

  /// Encodes the values `[from, to)` of those that are not null.
  private interface PageBody {
    byte[] encode(int from, int to);
  }

  private final ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL);

  Chunk encode(Values values) {
    return switch (values.type) {
      case TIME, INTEGER -> delta(values);
      case BOOLEAN -> plain(values);
      case DOUBLE, DECIMAL, SYMBOL, TEXT -> {
        KeyDictionary dictionary = KeyDictionary.of(values.keys, values.count);
        yield dictionary == null ? plain(values) : withDictionary(values, dictionary);
      }
    };
  }

  private Chunk delta(Values values) {
    Chunk chunk =
        new Chunk(Encoding.DELTA_BINARY_PACKED, Bounds.of(values, values.keys, values.count), zstd);
    addPages(
        chunk,
        values,
        (from, to) -> DeltaBinaryPackedEncoder.encodeLongs(values.keys, from, to - from));
    return chunk;
  }

  private Chunk plain(Values values) {
    Chunk chunk = new Chunk(Encoding.PLAIN, Bounds.of(values, values.keys, values.count), zstd);
    addPages(chunk, values, (from, to) -> values.plain(values.keys, from, to));
    return chunk;
  }

  private Chunk withDictionary(Values values, KeyDictionary dictionary) {
    long[] entries = dictionary.entries();
    Chunk chunk =
        new Chunk(Encoding.RLE_DICTIONARY, Bounds.of(values, entries, entries.length), zstd);
    chunk.addDictionary(values.plain(entries, 0, entries.length), entries.length);
    addPages(chunk, values, dictionary::page);
    return chunk;
  }

  private static void addPages(Chunk chunk, Values values, PageBody body) {
    int from = 0;
    for (int row = 0; row < values.rows; row += PAGE_ROWS) {
      int rows = Math.min(PAGE_ROWS, values.rows - row);
      BitSet nulls = values.nulls.get(row, row + rows);
      int to = from + rows - nulls.cardinality();
      byte[] levels = levels(nulls, rows);
      byte[] encoded = body.encode(from, to);
      ByteBuffer page = ByteBuffer.allocate(Integer.BYTES + levels.length + encoded.length);
      page.order(ByteOrder.LITTLE_ENDIAN).putInt(levels.length).put(levels).put(encoded);
      chunk.addData(page.array(), rows);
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
      Runs.packed(nulls.toByteArray(), rows, 1, levels);
    }
    return levels.toByteArray();
  }

  @Override
  public void close() {
    zstd.close();
  }
}
