package wick.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongConsumer;
import wick.data.Batch;
import wick.data.InOrder;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Zone;

/// Writes a row a line, as CSV or JSON.
final class LineWriter {
  private final Schema schema;
  private final Dialect dialect;
  private final Zone zone;

  /// Sheets are used again: their arrays are large, and their printers have learnt the columns.
  private final Queue<Sheet> idle = new ConcurrentLinkedQueue<>();

  LineWriter(Schema schema, Dialect dialect, Zone zone) {
    this.schema = schema;
    this.dialect = dialect;
    this.zone = zone;
  }

  long write(Rows rows, OutputStream out, int threads, LongConsumer progress) throws IOException {
    long total = 0;
    try (InOrder<Sheet> sheets = InOrder.map(rows, threads, this::print)) {
      // The header waits for the first piece, so that a result which fails at once prints nothing.
      Sheet sheet = sheets.next();
      out.write(dialect.header(schema).getBytes(UTF_8));
      for (; sheet != null; sheet = sheets.next()) {
        sheet.writeTo(out, total == 0 && sheet.rows() > 0 ? dialect.separator().length() : 0);
        total += sheet.rows();
        progress.accept(sheet.rows());
        idle.add(sheet);
      }
    }
    out.write(dialect.footer().getBytes(UTF_8));
    return total;
  }

  private Sheet print(Batch batch) {
    Sheet used = idle.poll();
    Sheet sheet = used == null ? new Sheet(schema, dialect, zone) : used;
    sheet.print(batch);
    return sheet;
  }
}
