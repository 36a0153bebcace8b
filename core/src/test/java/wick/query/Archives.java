package wick.query;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/// Packs bytes in each container that Wick reads.
final class Archives {
  private interface Packer {
    OutputStream around(OutputStream out) throws IOException;
  }

  private Archives() {}

  static List<byte[]> each(byte[] content) {
    return List.of(
        gzip(content),
        zip(content),
        zip(gzip(content)),
        pack(content, ZstdOutputStream::new),
        pack(content, out -> new BZip2CompressorOutputStream(out, 1)),
        pack(content, out -> new XZOutputStream(out, new LZMA2Options(0))));
  }

  static byte[] gzip(byte[] content) {
    return pack(content, GZIPOutputStream::new);
  }

  private static byte[] zip(byte[] content) {
    return pack(
        content,
        out -> {
          ZipOutputStream zip = new ZipOutputStream(out);
          ZipEntry entry = new ZipEntry("ticks.csv");
          entry.setTimeLocal(LocalDateTime.of(2024, 5, 14, 0, 0));
          zip.putNextEntry(entry);
          return zip;
        });
  }

  private static byte[] pack(byte[] content, Packer packer) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = packer.around(packed)) {
      out.write(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }
}
