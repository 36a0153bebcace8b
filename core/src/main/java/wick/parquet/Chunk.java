package wick.parquet;

import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.FieldPath;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.Statistics;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The pages of one column of a row group, of which a dictionary comes first.
record Chunk(List<Page> pages, int rows, Statistics statistics) {

  /// What the footer says of this chunk, once it stands at `offset` in the file.
  ColumnMetaData describe(String name, PhysicalType type, long offset) {
    Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    long compressedBytes = 0;
    long uncompressedBytes = 0;
    for (Page page : pages) {
      encodings.add(Page.encoding(page.kind()));
      compressedBytes += page.storedBytes();
      uncompressedBytes += page.header().length + page.uncompressedBytes();
    }
    Page first = pages.getFirst();
    int dictionaryBytes = first.kind() == PageKind.DICTIONARY ? first.storedBytes() : 0;
    return new ColumnMetaData(
        type,
        List.copyOf(encodings),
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
