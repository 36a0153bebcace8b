package wick.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.util.Arrays;

/// Compresses page after page with zstd.
final class Compressor implements AutoCloseable {
  private static final int LEVEL = 1;

  /// Two ids of two bytes. A price repeats one move far more often than two in a row.
  private static final int SHORTEST_MATCH = 4;

  private final ZstdCompressCtx zstd =
      new ZstdCompressCtx().setLevel(LEVEL).setMinMatch(SHORTEST_MATCH);
  private byte[] packed = {};

  byte[] compress(PageBuffer page) {
    int bound = Math.toIntExact(Zstd.compressBound(page.size()));
    if (packed.length < bound) {
      packed = new byte[bound];
    }
    int length = zstd.compressByteArray(packed, 0, bound, page.bytes(), 0, page.size());
    return Arrays.copyOf(packed, length);
  }

  @Override
  public void close() {
    zstd.close();
  }
}
