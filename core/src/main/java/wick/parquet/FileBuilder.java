package wick.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.TimeUnit;
import wick.data.Schema;

/// Puts encoded row groups together as a file.
///
/// ```
/// PAR1 | for each row group, for each column, its pages | footer | PAR1
/// ```
final class FileBuilder {
  static final int FIRST_PAGE_OFFSET = 4;

  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);
  private static final int BUFFER_BYTES = 1 << 16;

  private final OutputStream out;
  private final Footer footer;

  /// Writes nothing to `out` yet, so a query that fails at once leaves it empty.
  FileBuilder(Schema schema, TimeUnit unit, OutputStream out) throws IOException {
    this.footer = new Footer(schema, unit, FIRST_PAGE_OFFSET);
    this.out = new BufferedOutputStream(out, BUFFER_BYTES);
    this.out.write(MAGIC);
  }

  void add(List<Chunk> chunks, int rows) throws IOException {
    for (Chunk chunk : chunks) {
      for (Page page : chunk.pages()) {
        out.write(page.header());
        out.write(page.body());
      }
    }
    footer.add(chunks, rows);
  }

  /// Ends the file, and gives its number of rows.
  long finish() throws IOException {
    footer.writeTo(out);
    out.write(MAGIC);
    out.flush();
    return footer.rows();
  }
}
