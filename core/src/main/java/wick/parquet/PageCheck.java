package wick.parquet;

import dev.hardwood.InputFile;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import java.io.IOException;
import java.nio.ByteBuffer;

/// Checks a column's page headers against the footer, before Hardwood trusts them.
///
/// Given a page that runs past the end of its chunk, Hardwood loops for ever and cannot be stopped.
final class PageCheck {
  private PageCheck() {}

  static void column(InputFile input, FileMetaData footer, int index) throws IOException {
    long rows = 0;
    for (RowGroup group : footer.rowGroups()) {
      ColumnChunk chunk = group.columns().get(index);
      require(chunk.metaData().numValues() == group.numRows(), "a row group's counts disagree");
      if (group.numRows() > 0) {
        int length = Math.toIntExact(chunk.metaData().totalCompressedSize());
        checkPages(input.readRange(chunk.chunkStartOffset(), length).slice(), group.numRows());
      }
      rows += group.numRows();
    }
    require(rows == footer.numRows(), "its row groups do not add up");
  }

  private static void checkPages(ByteBuffer chunk, long rows) throws IOException {
    long remaining = rows;
    for (int at = 0; remaining > 0; ) {
      ThriftCompactReader thrift = new ThriftCompactReader(chunk, at);
      PageHeader page = PageHeaderReader.read(thrift);
      at += thrift.getBytesRead();
      int length = page.compressedPageSize();
      require(length >= 0 && length <= chunk.limit() - at, "a page runs past its chunk");
      at += length;
      int values = valuesIn(page);
      require(values >= 0 && values <= remaining, "a page has more values than its chunk");
      remaining -= values;
    }
  }

  private static int valuesIn(PageHeader page) {
    return switch (page.type()) {
      case DATA_PAGE -> page.dataPageHeader().numValues();
      case DATA_PAGE_V2 -> page.dataPageHeaderV2().numValues();
      default -> 0;
    };
  }

  private static void require(boolean holds, String fault) throws IOException {
    if (!holds) {
      throw new IOException(fault);
    }
  }
}
