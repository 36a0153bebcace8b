package wick.read.archive;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import wick.data.WickException;

/// A file in a zip. It is read from its own range, so that many can be read at once.
record ZipMember(String name, Slice data, int method, long size, long crc) {
  static final int DEFLATE = 8;

  static List<ZipMember> list(Path zip) throws IOException {
    List<ZipMember> members = new ArrayList<>();
    try (ZipFile directory = ZipFile.builder().setPath(zip).get()) {
      for (ZipArchiveEntry entry : Collections.list(directory.getEntries())) {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
          throw new WickException("the zip is encrypted", "unpack it with its password first");
        }
        if (entry.getName().equals("xl/workbook.xml")) {
          throw new WickException("this is an Excel workbook", "save the sheet as CSV");
        }
        if (!entry.isDirectory()) {
          Slice data = new Slice(zip, entry.getDataOffset(), entry.getCompressedSize());
          members.add(
              new ZipMember(
                  entry.getName(), data, entry.getMethod(), entry.getSize(), entry.getCrc()));
        }
      }
    }
    return members;
  }

  /// Decompresses the member's stored bytes. Methods are numbered in PKWARE's APPNOTE, 4.4.5.
  InputStream decompress(InputStream stored) throws IOException {
    return switch (method) {
      case 0 -> stored;
      case DEFLATE -> inflate(stored);
      case 9 -> new Deflate64CompressorInputStream(new BufferedInputStream(stored));
      case 12 -> Codec.BZIP2.decompress(stored);
      case 93 -> Codec.ZSTD.decompress(stored);
      case 95 -> Codec.XZ.decompress(stored);
      default ->
          throw new WickException(
              "the zip uses compression method " + method + ", which Wick does not read",
              "unpack it first");
    };
  }

  private InputStream inflate(InputStream stored) {
    Inflater inflater = new Inflater(true);
    return new InflaterInputStream(stored, inflater, Math.clamp(data.length(), 1, 1 << 15)) {
      @Override
      public void close() throws IOException {
        inflater.end();
        super.close();
      }
    };
  }

  /// Fails at the end of `content` unless it had the size and CRC that the zip records.
  InputStream checked(InputStream content) {
    return new BulkStream() {
      private final CRC32 sum = new CRC32();
      private long done;

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = content.read(into, offset, length);
        if (count > 0) {
          sum.update(into, offset, count);
          done += count;
        }
        if (done > size || (count < 0 && (done != size || sum.getValue() != crc))) {
          throw new IOException("its content does not match its CRC");
        }
        return count;
      }

      @Override
      public void close() throws IOException {
        content.close();
      }
    };
  }
}
