package wick.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.util.Arrays;

/// Compresses page after page with zstd.
final class Compressor implements AutoCloseable {
  enum Effort {
    /// Hardly more than a copy. It is still zstd's, since a chunk has one codec for all its pages.
    NONE(-1_000, 0),
    USUAL(1, 0),
    /// Finds two ids of two bytes, since a price repeats one move far more often than two in a row.
    SHORT_MATCHES(1, 4);

    private final int level;

    /// Zero leaves it to the level.
    private final int shortestMatch;

    Effort(int level, int shortestMatch) {
      this.level = level;
      this.shortestMatch = shortestMatch;
    }
  }

  /// More places than level 1 remembers, which takes a hundredth off a page of ids.
  private static final int HASH_BITS = 15;

  private final ZstdCompressCtx zstd = new ZstdCompressCtx().setHashLog(HASH_BITS);
  private byte[] packed = {};

  byte[] compress(PageBuffer page, Effort effort) {
    int bound = Math.toIntExact(Zstd.compressBound(page.size()));
    if (packed.length < bound) {
      packed = new byte[bound];
    }
    zstd.setLevel(effort.level).setMinMatch(effort.shortestMatch);
    int length = zstd.compressByteArray(packed, 0, bound, page.bytes(), 0, page.size());
    return Arrays.copyOf(packed, length);
  }

  @Override
  public void close() {
    zstd.close();
  }
}
