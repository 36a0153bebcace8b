package wick.parquet;

import dev.hardwood.internal.thrift.PageHeaderWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.Encoding;
import java.util.zip.CRC32;

/// A page as a file has it: a Thrift header, then a compressed body.
///
/// @param crc of the body
@SuppressWarnings("ArrayRecordComponent") // Pages are never compared.
record Page(PageKind kind, byte[] header, byte[] body, int uncompressedBytes, int crc) {

  /// `count` is of rows, or of a dictionary's entries.
  static Page of(PageKind kind, int count, byte[] body, int uncompressedBytes) {
    CRC32 checksum = new CRC32();
    checksum.update(body);
    int crc = (int) checksum.getValue();
    ThriftCompactWriter header = new ThriftCompactWriter();
    if (kind == PageKind.DICTIONARY) {
      PageHeaderWriter.writeDictionaryPageV1(
          header, count, uncompressedBytes, body.length, crc, encoding(kind));
    } else {
      PageHeaderWriter.writeDataPageV1(
          header, count, uncompressedBytes, body.length, crc, encoding(kind));
    }
    return new Page(kind, header.toByteArray(), body, uncompressedBytes, crc);
  }

  static Encoding encoding(PageKind kind) {
    return switch (kind) {
      case DICTIONARY, PLAIN -> Encoding.PLAIN;
      case IDS -> Encoding.RLE_DICTIONARY;
      case DELTAS -> Encoding.DELTA_BINARY_PACKED;
    };
  }

  int storedBytes() {
    return header.length + body.length;
  }
}
