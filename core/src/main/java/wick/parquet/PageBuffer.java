package wick.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/// The page being built. One buffer serves page after page, with its zstd context.
final class PageBuffer extends ByteArrayOutputStream {
  private static final int ZSTD_LEVEL = 1;

  private final ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL);
  private byte[] packed = {};

  byte[] compressed() {
    int bound = Math.toIntExact(Zstd.compressBound(count));
    if (packed.length < bound) {
      packed = new byte[bound];
    }
    return Arrays.copyOf(packed, zstd.compressByteArray(packed, 0, bound, buf, 0, count));
  }

  /// Adds `length` bytes, and gives a little-endian view for the caller to set them through.
  ByteBuffer extend(int length) {
    if (buf.length - count < length) {
      buf = Arrays.copyOf(buf, Math.max(2 * buf.length, count + length));
    }
    count += length;
    return ByteBuffer.wrap(buf, count - length, length).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void close() {
    zstd.close();
  }
}
