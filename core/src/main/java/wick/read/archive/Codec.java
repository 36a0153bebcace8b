package wick.read.archive;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.tukaani.xz.XZInputStream;

/// What a stream of bytes is, by its first bytes.
enum Codec {
  PLAIN,
  PARQUET,
  ZIP,
  TAR,
  GZIP,
  ZSTD,
  BZIP2,
  XZ;

  /// Enough to reach tar's mark.
  static final int HEAD_BYTES = 265;

  /// `start` has a character for each byte.
  static Codec of(String start) {
    if (start.startsWith("\037\213")) {
      return GZIP;
    } else if (start.startsWith("PK\003\004") || start.startsWith("PK\005\006")) {
      return ZIP;
    } else if (start.startsWith("(\265/\375") || start.startsWith("*M\030", 1)) {
      return ZSTD; // The second is a skippable frame, which pzstd writes first.
    } else if (start.startsWith("BZh")
        && (start.startsWith("1AY", 4) || start.startsWith("\027rE", 4))) {
      return BZIP2;
    } else if (start.startsWith("\3757zXZ")) {
      return XZ;
    } else if (start.startsWith("PAR1\025")) {
      return PARQUET;
    } else if (start.startsWith("ustar\000", 257) || start.startsWith("ustar  \000", 257)) {
      return TAR;
    }
    return PLAIN;
  }

  boolean compresses() {
    return compareTo(GZIP) >= 0;
  }

  /// Reads every member or frame, and fails on anything else that follows them.
  InputStream decompress(InputStream in) throws IOException {
    return switch (this) {
      case PLAIN, PARQUET, ZIP, TAR -> in;
      case GZIP -> Streams.gzip(in);
      case ZSTD -> Streams.zstd(in);
      case BZIP2 -> Streams.bzip2(in);
      case XZ -> Streams.xz(in);
    };
  }

  /// Apart, so that plain text loads none of these libraries.
  private static final class Streams {
    private static final int BUFFER_BYTES = 1 << 16;

    static InputStream gzip(InputStream in) throws IOException {
      return GzipCompressorInputStream.builder()
          .setInputStream(new BufferedInputStream(in, BUFFER_BYTES))
          .setDecompressConcatenated(true)
          .get();
    }

    static InputStream zstd(InputStream in) throws IOException {
      return new ZstdInputStreamNoFinalizer(in);
    }

    static InputStream bzip2(InputStream in) throws IOException {
      return new BZip2CompressorInputStream(buffered(in), true);
    }

    static InputStream xz(InputStream in) throws IOException {
      int limitKib = (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 2048);
      return new XZInputStream(buffered(in), limitKib);
    }

    /// These decoders read a byte at a time, which a lock on each read would slow.
    private static InputStream buffered(InputStream in) throws IOException {
      return new UnsynchronizedBufferedInputStream.Builder()
          .setInputStream(in)
          .setBufferSize(BUFFER_BYTES)
          .get();
    }
  }
}
