package wick.parquet;

import dev.hardwood.internal.thrift.PageHeaderWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.FieldPath;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.Statistics;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/// The compressed pages of one column of a row group, each with a header and a checksum.
final class Chunk {
  private final Encoding encoding;
  private final Statistics statistics;
  private final List<byte[]> parts = new ArrayList<>();
  private long dictionaryBytes;
  private long compressedBytes;
  private long uncompressedBytes;
  private long rows;

  private interface Header {
    void write(ThriftCompactWriter out, int values, int size, int packed, int crc, Encoding how);
  }

  Chunk(Encoding encoding, Statistics statistics) {
    this.encoding = encoding;
    this.statistics = statistics;
  }

  /// Comes before any data page.
  void addDictionary(PageBuffer page, int entries) {
    add(PageHeaderWriter::writeDictionaryPageV1, page, entries, Encoding.PLAIN);
    dictionaryBytes = compressedBytes;
  }

  void addData(PageBuffer page, int pageRows) {
    add(PageHeaderWriter::writeDataPageV1, page, pageRows, encoding);
    rows += pageRows;
  }

  private void add(Header header, PageBuffer page, int values, Encoding pageEncoding) {
    byte[] packed = page.compressed();
    CRC32 crc = new CRC32();
    crc.update(packed);
    ThriftCompactWriter thrift = new ThriftCompactWriter();
    header.write(thrift, values, page.size(), packed.length, (int) crc.getValue(), pageEncoding);
    parts.add(thrift.toByteArray());
    parts.add(packed);
    compressedBytes += thrift.size() + packed.length;
    uncompressedBytes += thrift.size() + page.size();
  }

  void writeTo(OutputStream out) throws IOException {
    for (byte[] part : parts) {
      out.write(part);
    }
  }

  /// What the footer says of this chunk, once it stands at `offset` in the file.
  ColumnMetaData describe(String name, PhysicalType type, long offset) {
    return new ColumnMetaData(
        type,
        List.copyOf(
            EnumSet.of(Encoding.RLE, encoding, dictionaryBytes > 0 ? Encoding.PLAIN : encoding)),
        new FieldPath(List.of(name)),
        CompressionCodec.ZSTD,
        rows,
        uncompressedBytes,
        compressedBytes,
        Map.of(),
        offset + dictionaryBytes,
        dictionaryBytes > 0 ? offset : null,
        statistics,
        /* geospatialStatistics= */ null,
        /* bloomFilterOffset= */ null,
        /* bloomFilterLength= */ null,
        /* encodingStats= */ List.of(),
        /* sizeStatistics= */ null);
  }
}
